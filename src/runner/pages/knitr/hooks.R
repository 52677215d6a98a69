# How knitr is to treat each chunk. It joins what its hooks give, so each output is marked in the text. The rest of
# that text is Markdown that the code wrote.

# knitr has Quarto's options under its own names, and older versions change only some of them.
in_knitr_spelling <- function(options) {
  names(options) <- sub("^fig.format$", "dev", sub("^fig.dpi$", "dpi", chartr("-", ".", names(options))))
  options
}
# An option's hook is called for each chunk that has the option.
settle <- function(options) {
  dashed <- grepl("^[a-z]+-[a-z-]+$", names(options))
  options[names(in_knitr_spelling(options[dashed]))] <- options[dashed]
  if (is_quarto && isFALSE(options$warning)) options$message <- FALSE
  if (identical(options[["output"]], "asis")) options$results <- "asis"
  if (isFALSE(options[["output"]])) {
    options[c("results", "fig.show", "warning", "message")] <- list("hide", "hide", FALSE, FALSE)
  }
  if (identical(options$echo, "fenced")) options$echo <- TRUE
  if (!is.null(options$fig.asp)) options$fig.height <- options$fig.width * options$fig.asp
  # One picture serves every format.
  device <- if (identical(options$dev, "retina")) "png" else options$dev
  if (length(device) != 1 || !device %in% c("png", "jpeg", "ragg_png", "svg", "svglite")) {
    device <- if (capabilities("cairo")) "svg" else "png"
    options$dev.args <- NULL
  }
  options$dev <- device
  options$fig.ext <- sub("ragg_|lite", "", device)
  # knitr's own cache misses changes above a chunk, and in the files that it reads.
  state$is_cached <- isTRUE(as.numeric(options$cache) > 0)
  options$cache <- FALSE
  options
}

piece <- function(...) paste0("\ue010", to_json(list(...)), "\ue011")
text_hook <- function(type) function(x, options) piece(type = type, text = paste(x, collapse = "\n"))
printed <- function(x, options) if (identical(options$results, "asis")) x else text_hook("text")(x, options)
picture <- function(x, options) {
  is_drawn <- !grepl("svg$", x) && startsWith(x, options$fig.path) && is.numeric(options$fig.width)
  piece(type = "image", text = x, width = if (is_drawn) round(96 * options$fig.width[[1]]))
}
around_chunk <- function(before, options) {
  if (before) return(piece(type = "start"))
  shown <- grep("^(label|engine|layout.*|column|.*cap\\.location|code\\..+|(tbl|lst)\\..+|out\\.(width|height)|fig\\.(cap|subcap|alt|align|show|ncol|link))$", names(options), value = TRUE)
  given <- Filter(function(value) is.atomic(value) || is.list(value), options[shown])
  piece(type = "end", options = stats::setNames(given, chartr(".", "-", names(given))))
}

# A widget becomes a web page that holds its own scripts.
widget <- function(x, options) {
  rendered <- htmltools::renderTags(htmltools::as.tags(x, standalone = TRUE))
  embedded <- function(library, files, tag) {
    paths <- file.path(library$src$file, unlist(lapply(files, function(file) if (is.list(file)) file$src else file)))
    texts <- vapply(paths, function(path) paste(readLines(path, warn = FALSE, encoding = "UTF-8"), collapse = "\n"), "")
    sprintf("<%s>%s</%s>", tag, gsub("</script", "<\\/script", texts, fixed = TRUE), tag)
  }
  libraries <- lapply(htmltools::resolveDependencies(rendered$dependencies), function(library) {
    c(embedded(library, library$stylesheet, "style"), embedded(library, library$script, "script"), library$head)
  })
  state$widgets <- state$widgets + 1
  path <- paste0(program$figures, "widget-", state$widgets, ".html")
  dir.create(file.path(page_folder, program$figures), FALSE, TRUE)
  page <- c('<!doctype html><meta charset="utf-8">', unlist(libraries), rendered$head, '<body><div id="htmlwidget_container">', rendered$html, "</div>")
  writeLines(enc2utf8(page), file.path(page_folder, path), useBytes = TRUE)
  knitr::asis_output(piece(type = "widget", text = path))
}
render <- function(x, ..., options = NULL) {
  if (inherits(x, "htmlwidget")) return(widget(x, options))
  if (is.data.frame(x) && isTRUE(options$df.print %in% c("kable", "paged"))) x <- knitr::kable(x)
  printed <- withVisible(knitr::knit_print(x, ..., options = options))
  shown <- printed$value
  if (!printed$visible) return(invisible(shown))
  # Quarto keeps Markdown out of an HTML table.
  if (is_quarto && inherits(x, "knitr_kable") && identical(attr(x, "format"), "html")) {
    shown <- knitr::asis_output(piece(type = "html", text = paste(x, collapse = "\n")))
  }
  # Each of several tables is an output of its own.
  if (inherits(shown, "knit_asis") && any(grepl("^(tbl.(sub)?cap|layout)", names(options)))) shown[] <- paste0(shown, "\ue010\ue011")
  shown
}

# Quarto shows the text of `{r} x` as it is.
literally <- function(value) {
  if (!is.character(value) || inherits(value, c("AsIs", "knit_asis"))) return(value)
  gsub("([][`*_{}>#])", "\\\\\\1", value)
}
