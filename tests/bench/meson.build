foreach folder : ['solve', 'plot']
  subdir(folder)
endforeach
