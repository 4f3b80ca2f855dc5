resources = import('windows').compile_resources('hyarc.rc', depend_files: ['hyarc.ico', 'hyarc.manifest'])
# The limits on nesting count on the 8 MB of stack that a thread has on Linux.
program_dep = declare_dependency(sources: resources, link_args: '-Wl,--stack,8388608')
