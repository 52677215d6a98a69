# R runs this first, even with --vanilla, because R_TESTS names it. It reports what the task loads and reads from
# outside its scratch folder, in the lines that trace.ts describes, and keeps the task from writing to the project.
local({
  setting <- function(name) normalizePath(Sys.getenv(paste0("RECOUNT_", name)), "/", FALSE)
  trace_file <- setting("TRACE")
  scratch <- setting("SCRATCH")
  project <- setting("PROJECT")
  copy <- setting("COPY")
  seen <- new.env()
  is_busy <- FALSE
  # renv looks through the whole project as R starts, and none of that bears on a result.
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

  # Calls `action` on each absolute path, without seeing the calls that it makes itself.
  for_paths <- function(paths, action) {
    if (is_busy || !is.character(paths)) return(invisible())
    is_busy <<- TRUE
    on.exit(is_busy <<- FALSE)
    paths <- paths[!is.na(paths) & nzchar(paths) & nchar(paths, "bytes") < 1000 & !grepl("^[a-z]+://|\n", paths, useBytes = TRUE)]
    for (path in path.expand(paths)) {
      action(if (grepl("^([/\\\\]|[A-Za-z]:)", path, useBytes = TRUE)) path else file.path(getwd(), path))
    }
  }

  note_package <- function(folder) {
    note("package", folder)
    # A copy that is later installed in an earlier library would take this one's place.
    libraries <- c(if (!nzchar(Sys.getenv("RENV_PROJECT"))) path.expand(Sys.getenv("R_LIBS_USER")), .libPaths())
    earlier <- libraries[seq_len(match(dirname(folder), libraries, nomatch = 1) - 1)]
    note("shadow", file.path(earlier, basename(folder)), paste("R package", basename(folder)))
  }
  on_read <- function(path) {
    if (endsWith(path, "/Meta/nsInfo.rds")) return(note_package(dirname(dirname(path))))
    # A package's code is covered once it loads, and installed.packages() reads the index of every one.
    is_covered <- grepl("/Meta/|/R/[^/]+$|/DESCRIPTION$", path, useBytes = TRUE)
    if (is_starting || (is_covered && in_library(path))) return()
    note("read", path)
  }
  on_write <- function(path) {
    if (is_starting || is_within(resolved(path), scratch)) return()
    if (!is_within(resolved(path), project)) return(note("write", path))
    note("refused", path)
    stop("recount does not let a script write to ", path, call. = FALSE)
  }

  reads <- function(paths) for_paths(paths, on_read)
  writes <- function(paths) for_paths(paths, on_write)
  opens <- function(paths, mode) if (isTRUE(grepl("[wa+]", mode))) writes(paths) else reads(paths)
  # What dump() and dput() write is read by source() too, but is data: it calls nothing but these.
  constructors <- c("<-", "=", "c", "list", "structure", ":", "-", "+", "data.frame", "factor", "character", "numeric", "integer", "logical")
  is_data <- function(path) {
    code <- tryCatch(suppressWarnings(parse(path, keep.source = FALSE)), error = function(error) expression())
    all(setdiff(all.names(code), all.vars(code)) %in% constructors)
  }
  runs <- function(paths) if (!is_starting) for_paths(paths, function(path) if (!in_library(path) && !is_data(path)) note("ran", path))
  # Readers written in C, as in data.table, readr and haven, look a file up before they open it.
  looks_up <- function(paths, caller) {
    if (!is_starting) for_paths(paths, function(path) {
      if (is_within(path, scratch) || in_library(path) || dir.exists(path)) return()
      if (file.exists(path) || identical(topenv(caller), globalenv())) note("read", path)
    })
  }
  lists <- function(paths, is_deep, caller = globalenv()) {
    # These look for the project's root, and not for data.
    kind <- if (environmentName(topenv(caller)) %in% c("rprojroot", "renv", "xfun")) "search" else "list"
    if (!is_starting) for_paths(paths, function(path) {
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
    if (is_starting || !is.character(folder) || !dir.exists(folder)) return(folder)
    path <- normalizePath(folder, "/")
    if (is_within(path, scratch) || !is_within(path, project)) return(folder)
    inside <- paste0(copy, substring(path, nchar(project) + 1))
    dir.create(inside, showWarnings = FALSE, recursive = TRUE)
    inside
  }
  has_started <- function() is_starting <<- FALSE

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
    setHook(packageEvent(package, "onLoad"), function(...) watch(names, call, asNamespace(package)))
  }

  note("interpreter", "R", paste(R.version$major, R.version$minor, sep = "."))
  note("part", c(file.path(.Library, "base", c("DESCRIPTION", "R/base.rdb")), file.path(R.home("etc"), "Rprofile.site")), "R")
  note("part", path.expand(c("~/.Rprofile", "~/.Renviron")), "R's start-up file")
  # Rscript gives --file=NAME, and R CMD BATCH gives -f NAME. What follows --args is the script's own.
  flags <- commandArgs()[cumsum(commandArgs() == "--args") == 0]
  script <- c(sub("^--file=", "", grep("^--file=", flags, value = TRUE)), flags[which(flags == "-f") + 1])
  script <- normalizePath(gsub("~+~", " ", script, fixed = TRUE), "/", FALSE)
  note("read", script)
  note("ran", script)

  watch(c("file", "gzfile", "bzfile", "xzfile", "zstdfile", "unz"), bquote(.(opens)(description, open)))
  watch(c("file.exists", "file.info"), bquote(.(looks_up)(c(...), parent.frame())))
  watch(c("normalizePath", "path.expand"), bquote(.(looks_up)(path, parent.frame())))
  watch(c("list.files", "dir", "list.dirs"), bquote(.(lists)(path, recursive, parent.frame())))
  watch(c("source", "sys.source"), bquote(if (!missing(file)) .(runs)(file)))
  watch("Sys.glob", bquote(.(globs)(paths)))
  watch(c("file.create", "file.remove"), bquote(.(writes)(c(...))))
  watch(c("writeLines", "writeBin"), bquote(.(writes_to)(con)))
  watch(c("sink", "saveRDS"), bquote(.(writes_to)(file)))
  watch("open.connection", bquote(if (grepl("[wa+]", open)) .(writes_to)(con)))
  watch("unlink", bquote(.(writes)(x)))
  watch("file.rename", bquote(.(writes)(c(from, to))))
  watch("file.copy", bquote({ .(reads)(from); .(writes)(to) }))
  watch("setwd", bquote(dir <- .(redirected)(dir)))
  watch(".First.sys", bquote(.(has_started)()))
  watch_package("grDevices", c("png", "jpeg", "tiff", "bmp", "svg", "cairo_pdf"), bquote(.(writes)(filename)))
  watch_package("grDevices", c("pdf", "postscript"), bquote(.(writes)(file)))
  watch_package("foreign", c("read.dta", "read.spss", "read.xport", "read.dbf"), bquote(.(reads)(file)))
  watch_package("data.table", "fwrite", bquote(.(writes)(file)))
})
