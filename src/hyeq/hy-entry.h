/* The ways in: a script, a class by itself, a Simulink diagram, and a folder laid out for one. */
#pragma once

#include "hyeq/hy-session.h"

/* The file to start from: `path` itself, or a folder's script or diagram. The caller frees it. */
char *hy_find_entry(const char *path, HySearch *search, HyDiagnostic **problem);
/* Their paths, sorted. The caller unrefs the array. */
GPtrArray *hy_list_diagrams(const char *folder);
/* The script that gives the diagram at `path` its workspace; an empty one if there is none. Borrowed. */
HyTree *hy_read_set_up(const char *path, const HySlDiagram *diagram, HySearch *search,
                       HyDiagnostic **problem);
/* The folder that MATLAB would be in: the file's, or the one that holds its package. The caller frees it. */
char *hy_entry_folder(const char *entry);
/* Runs the file until the session has a model, or fails the evaluator, or reaches the end. */
gboolean hy_run_entry(HySession *session, const HyTree *entry);
