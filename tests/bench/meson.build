foreach folder : ['solve', 'plot', 'window']
  subdir(folder)
endforeach
