foreach folder : ['support', 'widgets', 'document', 'explore', 'editor', 'equations', 'reference', 'teach',
                  'sweeps', 'window']
  subdir(folder)
endforeach
