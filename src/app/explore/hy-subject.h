/* What an export is of, and the ways from there to a file and to the clipboard. They go through HyPicture as
 * the command line does, which is why both give the same bytes. */
#pragma once

#include "app/explore/hy-explorer.h"
#include "app/explore/hy-plot-page.h"
#include "playback/hy-movie.h"

typedef struct {
  HyExplorer *explorer;
  HyPlotPage *page;       /* or NULL: one that may have done some of the picture's work */
  const HyViewKind *kind; /* or NULL: in place of the key `plot`, as for the scene beside the plots */
} HySubject;

/* As the keys and the runs are now. The caller frees it. */
HyPicture *hy_subject_new_picture(const HySubject *subject);
/* Whether some of what it shows is still being worked out. */
gboolean hy_subject_is_behind(const HySubject *subject);
/* Whether the model or a value has an error, so that it shows an older solution. */
gboolean hy_subject_is_stale(const HySubject *subject);

/* Each tells the user how it went, and then closes `parent` if that is a dialog. An ending that is typed wins
 * over the format. */
void hy_subject_copy(const HySubject *subject, GtkWidget *parent);
void hy_subject_export_figure(const HySubject *subject, GtkWidget *parent, HyImageFormat format);
void hy_subject_export_movie(const HySubject *subject, GtkWidget *parent, HyMovieFormat format);
