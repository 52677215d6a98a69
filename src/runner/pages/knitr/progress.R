# Which cell and line the code has got to, for an error and for a child document's folder.

state <- list2env(list(cell = NULL, line = 1, chunks = 0, widgets = 0, saved = character(), root = NULL))
reach <- function(index) {
  cell <- program$cells[[index]]
  # A child document's code runs in its own folder, unless one is set for all.
  if (identical(knitr::opts_knit$get("root.dir"), state$root) && !identical(cell$folder, state$cell$folder %or% "")) {
    state$root <- if (nzchar(cell$folder)) file.path(page_folder, cell$folder)
    knitr::opts_knit$set(root.dir = state$root)
    setwd(state$root %or% page_folder)
  }
  list2env(list(cell = cell, line = 1, chunks = 0, error = NULL), state)
  invisible()
}
following_lines <- function(code, handler) {
  lines <- trimws(unlist(strsplit(paste0(code, "\n"), "\n")))
  own <- handler$source
  start <- 1
  handler$source <- function(source, ...) {
    written <- trimws(strsplit(paste(if (is.list(source)) source$src else source, collapse = ""), "\n")[[1]])
    first <- written[nzchar(written) & !startsWith(written, "#")][1]
    found <- which(seq_along(lines) >= start & startsWith(lines, first))
    if (length(found) && state$chunks == 1) start <<- (state$line <- found[[1]]) + 1
    state$error <- NULL
    own(source)
  }
  handler
}
