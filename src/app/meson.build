# A folder's resources are among the sources of its dependency, since a linker would drop them from a library.
foreach folder : ['document', 'explore', 'editor', 'teach', 'sweeps', 'window']
  subdir(folder)
endforeach
