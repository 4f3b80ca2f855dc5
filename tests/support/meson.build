support_lib = static_library('hy-test', 'hy-test.c', 'hy-test-process.c', dependencies: arc_dep)
support_dep = declare_dependency(include_directories: '.', link_with: support_lib, dependencies: arc_dep)

# For the tests of the suite `threads`.
tsan_dep = declare_dependency()
if get_option('b_sanitize').contains('thread')
  tsan_dep = declare_dependency(sources: files('hy-tsan.c'), dependencies: cc.find_library('dl', required: false))
endif
