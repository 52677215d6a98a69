# The page's own objects: which of them a chunk is given, and through what they can be changed in place.

objects_in <- function(env) as.list(env, all.names = TRUE, sorted = TRUE)
# An object such as options() leads to this script's variables, which are many and none of the page's.
this_script <- environment()
is_apart <- function(reference) identical(reference, this_script) || inherits(reference, "srcfile")

digest <- function(x) {
  file <- file.path(folder, "data")
  saveRDS(x, file, version = 2, compress = FALSE, refhook = function(one) if (is_apart(one)) "")
  unname(tools::md5sum(file))
}

# The objects that the code names, itself or through the page's own functions.
objects_named <- function(code, env) {
  names <- tryCatch(all.names(parse(text = code, keep.source = FALSE)), error = function(error) character())
  repeat {
    objects <- mget(sort(intersect(names, names(env))), env)
    more <- setdiff(unlist(lapply(Filter(is.function, objects), function(one) all.names(body(one)))), names)
    if (length(more) == 0) return(objects)
    names <- c(names, more)
  }
}
# A model holds the time that it took, in an attribute or an environment, and must not count as other data for that.
data_in <- function(x) {
  if (is.list(x)) lapply(unclass(x), data_in) else if (is.atomic(x)) list(as.vector(unclass(x)), levels(x))
}

# The environments and pointers that an object holds, at any depth.
references_in <- function(x) {
  found <- list()
  nowhere <- file(nullfile(), "wb")
  on.exit(close(nowhere))
  serialize(x, nowhere, xdr = FALSE, refhook = function(one) {
    if (is_apart(one)) return("")
    found[[length(found) + 1]] <<- one
    NULL
  })
  unique(found)
}
environments_of <- function(objects) Filter(is.environment, references_in(objects))
addresses <- function(environments) vapply(environments, format.default, "")
# What a pointer leads to can be neither compared nor saved. These classes do without theirs, or make them again.
names_with_pointers <- function(objects) {
  has_pointer <- function(x) !inherits(x, c("tbl_df", "lm", "merMod")) && !all(vapply(references_in(x), is.environment, NA))
  names(Filter(has_pointer, objects))
}
