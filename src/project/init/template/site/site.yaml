# yaml-language-server: $schema=./schema.json
# With no list of pages, the index comes first and the other files in content/ follow by name.
lang: en
