foreach folder : ['explore', 'editor', 'teach', 'sweeps', 'window']
  subdir(folder)
endforeach
