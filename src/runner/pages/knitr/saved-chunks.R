# Chunks with `cache: true`. What one did to the session is saved in the folder `chunks`, and done again in its place.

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
