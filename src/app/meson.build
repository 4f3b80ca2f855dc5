foreach folder : ['document', 'explore', 'editor', 'teach', 'sweeps', 'window']
  subdir(folder)
endforeach
