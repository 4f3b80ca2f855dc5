# A folder's resources are among the sources of its dependency, since a linker would drop them from a library.
foreach folder : ['widgets', 'document', 'explore', 'editor', 'equations', 'reference', 'teach', 'sweeps',
                  'window']
  subdir(folder)
endforeach
