foreach folder : ['solve', 'orbit', 'plot', 'window']
  subdir(folder)
endforeach
