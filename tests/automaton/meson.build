test('automaton', executable('test-automaton', 'test-automaton.c', dependencies: [support_dep, view_dep]),
     suite: 'automaton', kwargs: test_options)
