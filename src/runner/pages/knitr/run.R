# Sets knitr up as Quarto or R Markdown would, and knits the cells.

options(recount = list(reach = reach, literally = literally), htmltools.preserve.raw = TRUE, knitr.graphics.rel_path = FALSE, knitr.graphics.auto_pdf = FALSE)
knitr::render_markdown()
knitr::knit_hooks$set(
  source = text_hook("code"), output = printed, message = text_hook("text"), warning = text_hook("text"), error = text_hook("text"),
  plot = picture, chunk = function(x, options) x, recount = around_chunk, evaluate = evaluate
)
knitr::opts_hooks$set(recount = settle)
knitr::opts_knit$set(
  rmarkdown.pandoc.to = "html", rmarkdown.pandoc.from = "markdown+autolink_bare_uris+tex_math_single_backslash",
  rmarkdown.version = if (is_quarto) 3 else 2, rmarkdown.runtime = "static", quarto.version = if (is_quarto) 1,
  bookdown.internal.label = !is_quarto && program$numbersCaptions,
  eval.after = c("fig.cap", "fig.scap", "fig.alt", "fig.subcap", "tbl.cap", "tbl.subcap", "lst.cap"),
  root.dir = if (nzchar(program$folder)) normalizePath(program$folder)
)
if (length(program$knitOptions)) knitr::opts_knit$set(program$knitOptions)
knitr::opts_chunk$set(recount = TRUE, render = render, error = FALSE, dev = "svg", dpi = 192, fig.retina = 1, fig.path = program$figures, comment = if (is_quarto) NA else "##")
knitr::opts_chunk$set(in_knitr_spelling(program$chunkOptions))
use_format <- function(name) {
  format <- tryCatch(eval(str2lang(name))(), error = function(error) {
    state$warnings <- sprintf("The format %s could not be loaded, so numbers in the text are written in knitr's way.", name)
    NULL
  })
  if (is.function(format$knitr$knit_hooks$inline)) knitr::knit_hooks$set(inline = format$knitr$knit_hooks$inline)
  own <- format$knitr$opts_chunk
  if (length(own)) knitr::opts_chunk$set(own[intersect(names(own), c("echo", "message", "warning", "comment", "results", "fig.cap"))])
}
setHook(packageEvent("rmarkdown", "onLoad"), function(...) {
  utils::assignInNamespace("metadata", yaml::yaml.load(program$metadata), "rmarkdown")
})

marked <- function(index) {
  sprintf('`r getOption("recount")$reach(%d)`\ue012%s\ue013', index, program$cells[[index]]$text)
}
# knitr reads every chunk's options before it runs any, and does not say where it found a fault.
unreadable_cell <- function(message) {
  texts <- vapply(program$cells, `[[`, "", "text")
  fault_up_to <- function(index) {
    tryCatch({ knitr::purl(text = texts[seq_len(index)], quiet = TRUE); "" }, error = conditionMessage)
  }
  index <- Position(function(index) startsWith(fault_up_to(index), substr(message, 1, 20)), seq_along(texts))
  if (!is.na(index)) program$cells[[index]]$id
}
on_error <- function(error) {
  call <- conditionCall(error)
  is_own <- is.call(call) && !deparse(call[[1]])[[1]] %in% c("eval", "parse", "eval_with_user_handlers")
  message <- gsub("\033\\[[0-9;]*m", "", conditionMessage(error))
  slip <- regmatches(message, regexec("^<(?:text|input)>:([0-9]+):[0-9]+: ([^\n]*)", message, perl = TRUE))[[1]]
  if (is.null(state$cell)) fail(cell = unreadable_cell(conditionMessage(error)), line = 0, cause = paste("Error:", message))
  package <- if (inherits(error, "packageNotFoundError")) error$package
  fail(
    cell = state$cell$id,
    line = if (length(slip)) as.integer(slip[[2]]) else state$line,
    cause = paste0("Error", if (is_own) paste0(" in ", deparse(call, nlines = 1)), ": ", if (length(slip)) slip[[3]] else message),
    remedy = if (length(package)) sprintf("Install it with: Rscript -e 'install.packages(\"%s\")'", package)
  )
}
knitted <- file.path(folder, "knitted.md")
# What runs as an error unwinds may fail in turn, and hide the cause.
note_error <- function(error) state$error <- state$error %or% error
tryCatch(error = function(error) on_error(state$error %or% error), withCallingHandlers(error = note_error, {
  if (length(program$environment)) do.call(Sys.setenv, program$environment)
  if (isTRUE(grepl("^[[:alnum:].]+::[[:alnum:]._]+$", program$format))) use_format(program$format)
  if (nzchar(program$params)) {
    params <- lapply(knitr::knit_params_yaml(program$params), `[[`, "value")
    assign("params", params, globalenv())
  }
  text <- paste(vapply(seq_along(program$cells), marked, ""), collapse = "\n\n")
  knitr::knit(program$input, knitted, text = text, quiet = TRUE, envir = globalenv())
}))
unlink(setdiff(file.path(folder, "chunks", dir(file.path(folder, "chunks"))), state$saved))
