# From the knitted text to result.json.

to_chunks <- function(text) {
  chunks <- character()
  outputs <- character()
  end_chunk <- function(options = "{}") {
    if (length(outputs)) chunks <<- c(chunks, sprintf('{"options":%s,"outputs":[%s]}', options, paste(outputs, collapse = ",")))
    outputs <<- character()
  }
  parts <- strsplit(text, "[\ue010\ue011]")[[1]]
  for (at in seq_along(parts)) {
    part <- parts[[at]]
    if (at %% 2 == 1) outputs <- c(outputs, if (grepl("\\S", part)) to_json(list(type = "markdown", text = part)))
    else if (part == '{"type":"start"}') end_chunk()
    else if (startsWith(part, '{"type":"end"')) end_chunk(sub('^\\{"type":"end","options":(.*)\\}$', "\\1", part))
    else if (nzchar(part)) outputs <- c(outputs, part)
  }
  end_chunk()
  paste0("[", paste(chunks, collapse = ","), "]")
}
knitted_text <- paste(readLines(knitted, warn = FALSE, encoding = "UTF-8"), collapse = "\n")
texts <- sub("\ue013.*", "", strsplit(paste0(knitted_text, "\n"), "\ue012", fixed = TRUE)[[1]][-1])
cells <- program$cells[seq_along(texts)]
entries <- function(type, convert) {
  own <- which(vapply(cells, `[[`, "", "type") == type)
  paste(vapply(own, function(at) paste0(to_json(cells[[at]]$id), ":", convert(texts[[at]])), ""), collapse = ",")
}
has_exited <- !endsWith(trimws(knitted_text), "\ue013")
last <- if (has_exited) paste0(',"last":', to_json(cells[[length(cells)]]$id)) else ""
write_json("result.json", sprintf('{"chunks":{%s},"values":{%s},"warnings":%s%s}', entries("chunk", to_chunks), entries("inline", to_json), to_json(as.list(state$warnings)), last))
