# R runs this first, even with --vanilla, because R_TESTS names it. It reports what the task loads, reads and looks for,
# in the lines that trace.ts describes. Where the project's own path does not show the copy, it guards the originals.
local({
  setting <- function(name) normalizePath(Sys.getenv(paste0("RECOUNT_", name)), "/", FALSE)
  trace_file <- setting("TRACE")
  project <- setting("PROJECT")
  copy <- setting("COPY")
  scratch <- dirname(trace_file)
  this_file <- Sys.getenv("R_TESTS")
  seen <- new.env()
  is_busy <- FALSE
  is_starting <- TRUE

  note <- function(kind, targets, detail = "") {
    for (line in paste(kind, targets, detail, sep = "\t")[seq_along(targets)]) {
      if (is.null(seen[[line]])) cat(paste0(line, "\n"), file = trace_file, append = TRUE)
      seen[[line]] <- TRUE
    }
  }
  is_within <- function(path, folder) startsWith(paste0(path, "/"), paste0(folder, "/"))
  in_library <- function(path) any(is_within(path, c(R.home(), .libPaths())))
  resolved <- function(path) file.path(normalizePath(dirname(path), "/", FALSE), basename(path))
  absolute <- function(path) if (grepl("^([/\\\\]|[A-Za-z]:)", path, useBytes = TRUE)) path else file.path(getwd(), path)
  # The package that made a call, seen past base R's own functions. A script's code has the name "".
  asker <- function(frames) {
    for (frame in rev(frames)) {
      home <- topenv(frame)
      if (!identical(home, .BaseNamespaceEnv)) return(if (isNamespace(home)) environmentName(home) else "")
    }
    ""
  }
  # renv looks through the whole project as R starts, and none of that bears on a result.
  is_renv_starting <- function() {
    is_starting && any(vapply(sys.frames(), function(frame) {
      environmentName(topenv(frame)) == "renv" || exists("renv_bootstrap_run", frame, inherits = FALSE)
    }, NA))
  }

  # Calls `action` on each absolute path, without seeing the calls that it makes itself.
  for_paths <- function(paths, action) {
    if (is_busy || !is.character(paths) || is_renv_starting()) return(invisible())
    is_busy <<- TRUE
    on.exit(is_busy <<- FALSE)
    paths <- sub("^file://", "", paths[!is.na(paths)], useBytes = TRUE)
    paths <- paths[nzchar(paths) & nchar(paths, "bytes") < 1000 & !grepl("^[a-z]+://|\n", paths, useBytes = TRUE)]
    for (path in path.expand(paths)) action(absolute(path))
  }

  libraries <- function() c(if (!nzchar(Sys.getenv("RENV_PROJECT"))) path.expand(Sys.getenv("R_LIBS_USER")), .libPaths())
  # A copy that is later installed in an earlier library would be found first, and any would do for a missing package.
  seeks <- function(packages) {
    if (is_busy || !is.character(packages) || is_renv_starting()) return()
    is_busy <<- TRUE
    on.exit(is_busy <<- FALSE)
    for (package in packages) {
      folders <- file.path(libraries(), package)
      note("shadow", folders[cumsum(dir.exists(folders)) == 0], paste("R package", package))
    }
  }
  on_read <- function(path) {
    if (endsWith(path, "/Meta/nsInfo.rds")) return(note("package", dirname(dirname(path))))
    if (!in_library(path)) return(note("read", path))
    # C code reads the bulk of a data set, once its index has been read here.
    if (endsWith(dirname(path), "/data")) return(note("package", dirname(dirname(path))))
    # A package's code is covered once it loads, and installed.packages() reads the index of every one.
    if (!grepl("/Meta/|/R/[^/]+$|/DESCRIPTION$", path, useBytes = TRUE)) note("read", path)
  }
  on_write <- function(path) {
    real <- resolved(path)
    if (copy == project || is_within(real, scratch) || !is_within(real, project)) return(note("write", path))
    note("refused", path)
    stop("recount does not let a script write to ", path, call. = FALSE)
  }

  reads <- function(paths) for_paths(paths, on_read)
  writes <- function(paths) for_paths(paths, on_write)
  opens <- function(paths, mode) if (isTRUE(grepl("[wa+]", mode))) writes(paths) else reads(paths)
  # What dump() and dput() write is read by source() too, but is data: it calls nothing but these.
  constructors <- c("<-", "=", "c", "list", "structure", ":", "-", "+", "data.frame", "factor", "character", "numeric", "integer", "logical")
  is_data <- function(path) {
    code <- tryCatch(suppressWarnings(parse(path, keep.source = FALSE)), error = function(error) quote(unparsed()))
    all(setdiff(all.names(code), all.vars(code)) %in% constructors)
  }
  helpers <- character()
  on_run <- function(path) {
    if (in_library(path) || is_data(path)) return()
    note("ran", path)
    helpers <<- union(helpers, path)
  }
  runs <- function(paths) if (!is_starting) for_paths(paths, on_run)
  # Readers written in C look a file up before they open it. These never go on without it.
  readers <- c("readr", "vroom", "haven", "data.table", "readxl", "openxlsx", "foreign", "utils", "tools", "jsonlite", "rio", "arrow")
  looks_up <- function(paths, frames, may_be_test = FALSE) {
    for_paths(paths, function(path) {
      if (in_library(path)) return()
      package <- asker(frames)
      note(if (may_be_test && !package %in% readers) "test" else "look", path, package)
    })
  }
  lists <- function(paths, is_deep, frames = list()) {
    for_paths(paths, function(path) {
      # These look for the project's root, and not for data.
      kind <- if (asker(frames) %in% c("rprojroot", "renv", "xfun")) "search" else "list"
      if (!in_library(path)) note(kind, path, if (isTRUE(is_deep)) "deep" else "")
    })
  }
  globs <- function(patterns) {
    for (pattern in patterns) lists(dirname(sub("[*?[].*", "x", pattern)), grepl("[*?[].*/", pattern))
  }
  # file(path) does not yet say whether the connection will be written to.
  writes_to <- function(con) if (inherits(con, c("file", "gzfile")) && !isOpen(con)) writes(summary(con)$description)
  # A script that goes to its project's folder is led to the copy.
  redirected <- function(folder) {
    looks_up(folder, list())
    if (copy == project || is_starting || !is.character(folder) || !dir.exists(folder)) return(folder)
    path <- normalizePath(folder, "/")
    if (is_within(path, scratch) || !is_within(path, project)) return(folder)
    inside <- paste0(copy, substring(path, nchar(project) + 1))
    dir.create(inside, showWarnings = FALSE, recursive = TRUE)
    inside
  }
  has_started <- function() is_starting <<- FALSE
  # callr clears R_TESTS before it starts another R.
  set_variables <- Sys.setenv
  keeps_tracing <- function() set_variables(R_TESTS = this_file)

  # Puts a call at the start of each function, where its arguments are in reach.
  watch <- function(names, call, env = baseenv()) {
    for (name in intersect(names, ls(env, all.names = TRUE, sorted = FALSE))) {
      watched <- get(name, envir = env)
      body(watched) <- call("{", call, body(watched))
      was_locked <- bindingIsLocked(name, env)
      unlockBinding(name, env)
      assign(name, watched, envir = env)
      if (was_locked) lockBinding(name, env)
    }
  }
  watch_package <- function(package, names, call) {
    on_load <- function(...) watch(names, call, asNamespace(package))
    if (isNamespaceLoaded(package)) on_load() else setHook(packageEvent(package, "onLoad"), on_load)
  }

  note("interpreter", "R", paste(R.version$major, R.version$minor, sep = "."))
  note("part", c(file.path(.Library, "base", c("DESCRIPTION", "R/base.rdb")), file.path(R.home("etc"), c("Rprofile.site", "Renviron.site"))), "R")
  start_up <- c("~/.Rprofile", "~/.Renviron", Sys.getenv(c("R_PROFILE", "R_ENVIRON", "R_PROFILE_USER", "R_ENVIRON_USER")))
  note("part", vapply(path.expand(start_up[nzchar(start_up)]), absolute, ""), "R's start-up file")
  # Rscript gives --file=NAME, and R CMD BATCH gives -f NAME. What follows --args is the script's own.
  flags <- commandArgs()[cumsum(commandArgs() == "--args") == 0]
  script <- c(sub("^--file=", "", grep("^--file=", flags, value = TRUE)), flags[which(flags == "-f") + 1])
  script <- normalizePath(gsub("~+~", " ", script, fixed = TRUE), "/", FALSE)
  note("read", script)
  note("ran", script)

  # The file and line of a call in a function that a sourced file defines. Keeping sources would change what R prints, so
  # the function is sought by its body.
  place_in_helper <- function(running, call) {
    if (!identical(topenv(environment(running)), globalenv())) return(NULL)
    is_running <- function(code) is.call(code) && length(code) == 3 && is.call(code[[3]]) &&
      identical(code[[3]][[1]], quote(`function`)) && identical(deparse(code[[3]][[3]]), deparse(body(running)))
    has_call <- function(code) identical(deparse(code), deparse(call)) || (is.call(code) && any(vapply(as.list(code), has_call, NA)))
    for (file in rev(helpers)) {
      codes <- suppressWarnings(parse(file, keep.source = TRUE))
      for (at in which(vapply(codes, is_running, NA))) {
        statements <- codes[[at]][[3]][[3]]
        lines <- attr(statements, "srcref")[which(vapply(as.list(statements), has_call, NA))]
        return(c(file, c(lines, attr(codes, "srcref")[at])[[1]][[1]]))
      }
    }
  }
  # Within the innermost source(), the innermost such call.
  raised_at <- function(frames, last_call) {
    calls <- c(sys.calls()[frames][-1], list(last_call))
    for (at in rev(seq_along(frames))) {
      if (!is.null(sys.frame(frames[[at]])[["recount sources"]])) return(NULL)
      is_raising <- identical(calls[[at]][[1]], quote(.handleSimpleError))
      place <- place_in_helper(sys.function(frames[[at]]), if (is_raising) last_call else calls[[at]])
      if (!is.null(place)) return(place)
    }
  }

  # Only an error that nothing catches gets this far, or one that is merely shown, as by message(error).
  on_error <- function(error) {
    is_showing <- function(frame) identical(sys.function(frame), message) || identical(sys.function(frame), warning)
    if (any(vapply(utils::tail(seq_len(sys.nframe()), 7), is_showing, NA))) return()
    sourced <- unlist(lapply(sys.frames(), function(frame) frame[["recount sources"]]))
    call <- conditionCall(error)
    within <- if (is.call(call) && !identical(call[[1]], quote(eval))) paste0(" in ", deparse(call, nlines = 1))
    said <- paste0("Error", within, ": ", conditionMessage(error))
    frames <- seq_len(sys.nframe() - 1)
    helper <- tryCatch(raised_at(frames, call), error = function(error) NULL)
    details <- c(gsub("[[:space:]]+", " ", substr(said, 1, 2000)), rev(helper))
    note("crashed", c(rev(sourced), script, "")[[1]], paste(details, collapse = "\t"))
  }
  if (exists("globalCallingHandlers")) globalCallingHandlers(error = on_error)

  watch(c("file", "gzfile", "bzfile", "xzfile", "zstdfile", "unz", "url"), bquote(.(opens)(description, open)))
  watch(c("file.exists", "file.info"), bquote(.(looks_up)(c(...), sys.frames(), TRUE)))
  watch("dir.exists", bquote(.(looks_up)(paths, sys.frames(), TRUE)))
  watch("file.access", bquote(.(looks_up)(names, sys.frames(), TRUE)))
  watch(c("normalizePath", "path.expand", "readRenviron"), bquote(.(looks_up)(path, sys.frames())))
  watch(c("list.files", "dir", "list.dirs"), bquote(.(lists)(path, recursive, sys.frames())))
  watch(c("source", "sys.source"), bquote(if (!missing(file) && is.character(file)) {
    .(runs)(file)
    `recount sources` <- .(absolute)(file)
  }))
  watch("Sys.glob", bquote(.(globs)(paths)))
  watch("find.package", bquote(.(seeks)(package)))
  watch(c("file.create", "file.remove"), bquote(.(writes)(c(...))))
  watch(c("writeLines", "writeBin"), bquote(.(writes_to)(con)))
  watch(c("sink", "saveRDS"), bquote(.(writes_to)(file)))
  watch("open.connection", bquote(if (grepl("[wa+]", open)) .(writes_to)(con)))
  watch("unlink", bquote(.(writes)(x)))
  watch("file.rename", bquote(.(writes)(c(from, to))))
  watch("file.copy", bquote({ .(reads)(from); .(writes)(to) }))
  watch("setwd", bquote(dir <- .(redirected)(dir)))
  watch(c("Sys.setenv", "Sys.unsetenv"), bquote(on.exit(.(keeps_tracing)())))
  watch(".First.sys", bquote(.(has_started)()))
  watch_package("utils", "installed.packages", bquote(.(note)("library", .(libraries)())))
  watch_package("grDevices", c("png", "jpeg", "tiff", "bmp", "svg", "cairo_pdf"), bquote(.(writes)(filename)))
  watch_package("grDevices", c("pdf", "postscript"), bquote(.(writes)(file)))
  watch_package("foreign", c("read.dta", "read.spss", "read.xport", "read.dbf"), bquote(.(reads)(file)))
  watch_package("data.table", "fwrite", bquote(.(writes)(file)))
  watch_package("fs", "path_expand", bquote(.(looks_up)(path, sys.frames(), TRUE)))
})
