foreach folder : ['support', 'document', 'explore', 'editor', 'teach', 'sweeps', 'window']
  subdir(folder)
endforeach
