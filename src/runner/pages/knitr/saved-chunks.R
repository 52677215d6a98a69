# Chunks with `cache: true`. What one did is saved in the folder `chunks`, and done again in its place.
# Of one that did more than can be saved, only the obstacles are kept.

changed_in <- function(now, before) now[Filter(function(name) !identical(now[name], before[name]), names(now))]

# Gives the chunk's outputs, with either its effects or the obstacles to saving them.
run_watched <- function(run, env, given) {
  above <- environments_of(objects_in(env))
  before <- list(objects = objects_in(env), options = options(), files = file_stamps(), above = digest(above))
  watched <- watching_session(run)
  objects <- objects_in(env)
  changed <- changed_in(objects, before$objects)
  # It may have reached one without naming it, as with get(), and that would be restored as a copy.
  strays <- setdiff(intersect(addresses(environments_of(changed)), addresses(above)), addresses(environments_of(given)))
  obstacles <- c(
    watched$changes,
    if (digest(above) != before$above || length(strays)) "an environment that was made above",
    if (any(startsWith(as.character(names(changed)), ".__"))) "a class or a method",
    sprintf("what %s points to", unique(names_with_pointers(c(given, changed))))
  )
  if (length(obstacles)) return(list(outputs = watched$value, obstacles = obstacles))
  unset <- sapply(setdiff(names(before$options), names(options())), function(name) NULL, simplify = FALSE)
  list(
    outputs = watched$value,
    objects = changed,
    removed = setdiff(names(before$objects), names(objects)),
    options = c(changed_in(options(), before$options), unset),
    loaded = loadedNamespaces(),
    attached = rev(.packages()),
    widgets = state$widgets,
    last_plot = if (isNamespaceLoaded("ggplot2")) ggplot2::last_plot(),
    files = file_changes(before$files)
  )
}
redo <- function(effects, env) {
  suppressPackageStartupMessages({
    for (name in effects$loaded) loadNamespace(name)
    for (name in effects$attached) library(name, character.only = TRUE, warn.conflicts = FALSE)
  })
  rm(list = effects$removed, envir = env)
  list2env(effects$objects, env)
  if (length(effects$options)) options(effects$options)
  state$widgets <- effects$widgets
  if (!is.null(effects$last_plot)) ggplot2::set_last_plot(effects$last_plot)
  redo_file_changes(effects$files)
  effects$outputs
}

# An environment that was made above is saved as its place in `shared`, so that it is not restored as a copy.
save_effects <- function(effects, file, shared) {
  place_of <- function(one) {
    at <- Position(function(other) identical(one, other), c(this_script, shared))
    if (!is.na(at)) as.character(at)
  }
  saveRDS(if (length(effects$obstacles)) effects["obstacles"] else effects, file, compress = FALSE, refhook = place_of)
}
read_effects <- function(file, shared) readRDS(file, refhook = function(at) c(this_script, shared)[[as.integer(at)]])

run_cached <- function(run, code, env) {
  given <- objects_named(code, env)
  shared <- environments_of(given)
  # The same code above may give other data, as with no seed or from the network.
  data <- digest(list(data_in(given), length(shared)))
  file <- file.path(folder, "chunks", paste(state$cell$upTo, state$chunks, data, sep = "-"))
  state$saved <- c(state$saved, file)
  if (file.exists(file)) {
    effects <- read_effects(file, shared)
    effects$outputs <- if (length(effects$obstacles)) run() else redo(effects, env)
  } else {
    effects <- run_watched(run, env, given)
    save_effects(effects, file, shared)
  }
  if (length(effects$obstacles)) {
    cat(sprintf("The chunk %s is not cached, since it may change %s.\n", knitr::opts_current$get("label"), toString(effects$obstacles)))
  }
  effects$outputs
}
evaluate <- function(code, envir, ..., output_handler) {
  state$chunks <- state$chunks + 1
  handler <- following_lines(code, output_handler)
  run <- function() evaluate::evaluate(code, envir = envir, ..., output_handler = handler)
  # A chunk that a watched one knits is part of that one.
  if (state$is_cached && identical(envir, globalenv()) && is.null(watcher$around)) run_cached(run, code, envir) else run()
}
