# Runs a page's code through knitr. The folder that is its argument holds program.json. There it writes result.json, as
# result.ts describes it, or failure.json. It keeps the chunks that have `cache: true` in the folder `chunks`.
local({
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

  # ---- Options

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

  # ---- Outputs. knitr joins what its hooks give, so each is marked in the text. The rest is Markdown that code wrote.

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

  # ---- Where the code has got to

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

  # ---- Chunks with `cache: true`. What one did to the session is saved, and done again in its place.

  # What these do cannot be saved: it is kept inside a package, or is done to other files than those that are written.
  setter <- paste0("^(", paste(sep = "|",
    "set|source|setwd|palette|attach|detach|unloadNamespace|assignInNamespace|register.+|conflicts?_prefer|Sys\\.(un)?set.+",
    "theme_(set|update|replace)|update_geom_defaults|theme_gtsummary.*|set_.*(default|theme|option).*|.+[Oo]ptions",
    "set(Method|Generic|Class|RefClass|OldClass|Validity|As)|file\\.(remove|rename)|unlink|dir\\.create|system2?"
  ), ")$")
  # The code, and the bodies of the page's own functions that it may call.
  with_functions <- function(code, env) {
    all <- list(parse(text = code, keep.source = FALSE))
    repeat {
      own <- Filter(is.function, mget(intersect(unlist(lapply(all, all.names)), ls(env)), env))
      if (length(own) < length(all)) return(all)
      all <- c(all[1], lapply(own, body))
    }
  }
  can_be_saved <- function(expressions) {
    names <- unlist(lapply(expressions, all.names))
    calls <- setdiff(names, unlist(lapply(expressions, all.vars)))
    !any(grepl(setter, calls)) && !any(grepl("opts_|knit_(hooks|child|exit)", names))
  }
  # The same code above may give other data, as with no seed or from the network.
  data_hash <- function(expressions, env) {
    data_in <- function(x) if (is.list(x)) lapply(unclass(x), data_in) else if (is.atomic(x)) as.vector(unclass(x))
    names <- sort(intersect(unlist(lapply(expressions, all.names)), ls(env, all.names = TRUE)))
    file <- file.path(folder, "data")
    saveRDS(data_in(mget(names, env)), file, version = 2, compress = FALSE)
    unname(tools::md5sum(file))
  }
  touched_files <- function(since) {
    paths <- unique(vapply(strsplit(readLines(Sys.getenv("RECOUNT_TRACE")), "\t"), `[`, "", 2))
    paths <- paths[which(startsWith(paths, paste0(Sys.getenv("RECOUNT_COPY"), "/")))]
    info <- file.info(paths, extra_cols = FALSE)
    paths[which(!info$isdir & info$mtime >= since)]
  }
  changed_in <- function(now, before) {
    is_changed <- function(name) {
      is.environment(now[[name]]) || inherits(now[[name]], "data.table") || !identical(now[name], before[name])
    }
    now[Filter(is_changed, names(now))]
  }
  run_and_save <- function(run, env, file) {
    before <- list(objects = as.list(env, all.names = TRUE), options = options(), time = Sys.time() - 0.02)
    outputs <- run()
    objects <- as.list(env, all.names = TRUE)
    paths <- touched_files(before$time)
    contents <- lapply(paths, function(path) readBin(path, "raw", file.size(path)))
    saveRDS(file = file, compress = FALSE, list(
      outputs = outputs,
      objects = changed_in(objects, before$objects),
      removed = setdiff(names(before$objects), names(objects)),
      options = changed_in(options()[names(options()) != "recount"], before$options),
      attached = rev(.packages()),
      loaded = loadedNamespaces(),
      files = stats::setNames(contents, substring(paths, nchar(Sys.getenv("RECOUNT_COPY")) + 1))
    ))
    outputs
  }
  restore <- function(env, file) {
    saved <- readRDS(file)
    suppressPackageStartupMessages({
      for (name in saved$loaded) loadNamespace(name)
      for (name in saved$attached) library(name, character.only = TRUE, warn.conflicts = FALSE)
    })
    rm(list = saved$removed, envir = env)
    list2env(saved$objects, env)
    if (length(saved$options)) options(saved$options)
    for (name in names(saved$files)) {
      path <- paste0(Sys.getenv("RECOUNT_COPY"), name)
      dir.create(dirname(path), FALSE, TRUE)
      writeBin(saved$files[[name]], path)
    }
    saved$outputs
  }
  evaluate <- function(code, envir, ..., output_handler) {
    state$chunks <- state$chunks + 1
    handler <- following_lines(code, output_handler)
    run <- function() evaluate::evaluate(code, envir = envir, ..., output_handler = handler)
    if (!state$is_cached || !identical(envir, globalenv())) return(run())
    expressions <- with_functions(code, envir)
    if (!can_be_saved(expressions)) return(run())
    file <- file.path(folder, "chunks", paste(state$cell$upTo, state$chunks, data_hash(expressions, envir), sep = "-"))
    state$saved <- c(state$saved, file)
    if (file.exists(file)) restore(envir, file) else run_and_save(run, envir, file)
  }

  # ---- The run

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

  # ---- From the knitted text to the result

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
})
