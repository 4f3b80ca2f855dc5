#!/bin/sh
# conda runs this once Hyarc and GTK are both in place.
exec "$PREFIX/bin/glib-compile-schemas" "$PREFIX/share/glib-2.0/schemas"
