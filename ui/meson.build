foreach folder : ['explore', 'editor', 'equations', 'reference', 'teach', 'sweeps', 'window']
  subdir(folder)
endforeach
