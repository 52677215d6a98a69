# The files of this folder are one script, which runs a page's code through knitr. Its argument is a folder that holds
# program.json. There it writes result.json, as result.ts describes it, or failure.json.

folder <- commandArgs(TRUE)[[1]]
`%or%` <- function(value, default) if (length(value)) value else default

to_json <- function(x) {
  if (is.list(x)) {
    x <- x[!vapply(x, is.null, NA)]
    items <- vapply(x, to_json, "")
    if (is.null(names(x))) return(paste0("[", paste(items, collapse = ","), "]"))
    return(paste0("{", paste(vapply(names(x), to_json, ""), items, sep = ":", collapse = ","), "}"))
  }
  if (length(x) != 1) return(to_json(as.list(unname(x))))
  if (is.na(x)) return("null")
  if (is.logical(x) || (is.numeric(x) && is.finite(x))) return(chartr(",", ".", tolower(x)))
  text <- gsub('(["\\\\])', "\\\\\\1", iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", "byte"))
  for (code in 1:31) text <- gsub(intToUtf8(code), sprintf("\\u%04x", code), text, fixed = TRUE)
  paste0('"', text, '"')
}
write_json <- function(name, json) writeLines(json, file.path(folder, name), useBytes = TRUE)
fail <- function(...) {
  write_json("failure.json", to_json(list(...)))
  quit(status = 1)
}

if (!requireNamespace("knitr", quietly = TRUE) || utils::packageVersion("knitr") < "1.35") {
  fail(cause = "Its code needs the R package knitr, 1.35 or later.", remedy = "Install it with: Rscript -e 'install.packages(\"knitr\")'")
}
program <- yaml::yaml.load(readLines(file.path(folder, "program.json"), encoding = "UTF-8"))
is_quarto <- program$dialect == "quarto"
page_folder <- getwd()
