# For rattler-build, which `./dev package conda` runs.
package:
  name: hyarc
  version: ${{ env.get("HYARC_VERSION") }}

source:
  - path: ../..
  # conda-forge has no md4c, so it is linked in. MD4C_URL may name a copy, such as Debian's upstream tarball.
  - url: ${{ env.get("MD4C_URL", default="https://github.com/mity/md4c/archive/refs/tags/release-0.4.8.tar.gz") }}
    sha256: 4a457df853425b6bb6e3457aa1d1a13bccec587a04c38c622b1013a0da41439f
    target_directory: md4c

build:
  script:
    - cmake -S md4c -B md4c/build -G Ninja -DBUILD_SHARED_LIBS=OFF -DCMAKE_BUILD_TYPE=Release
      -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_INSTALL_PREFIX="$SRC_DIR/md4c/static" -DCMAKE_INSTALL_LIBDIR=lib
    - ninja -C md4c/build install
    # matio's file asks for an hdf5.pc, which conda-forge does not have and shared linking does not need.
    - sed '/^Requires.private/d' "$PREFIX/lib/pkgconfig/matio.pc" >md4c/static/lib/pkgconfig/matio.pc
    - export PKG_CONFIG_PATH="$SRC_DIR/md4c/static/lib/pkgconfig:$PREFIX/lib/pkgconfig:$PREFIX/share/pkgconfig"
    - meson setup conda-build --prefix="$PREFIX" --libdir=lib --buildtype=release -Dtests=false
    # With DESTDIR, Meson leaves alone the caches of schemas and icons, which all packages share.
    - DESTDIR=/ meson install -C conda-build
    - install data/conda/post-link.sh "$PREFIX/bin/.hyarc-post-link.sh"

requirements:
  build:
    - gcc_linux-64
    - sysroot_linux-64 2.28.*
    - cmake
    - gettext
    - glib
    - libxml2
    - meson
    - ninja
    - pkg-config
  host:
    - cairo
    - epoxy
    - expat
    - giflib
    - glib
    - graphviz
    - gsl
    - gtk4
    - gtksourceview 5.*
    - libadwaita
    - libegl-devel
    - libgl-devel
    - libmatio
    - libxml2-devel
    - minizip
    - pango
    - zlib
  run:
    - adwaita-icon-theme
    - font-ttf-dejavu
    - glib-tools
    # Unlike the other libraries, it does not ask for itself.
    - gtksourceview 5.*
    - librsvg

tests:
  - script:
      - hyarc-cli run bouncing-ball --figure ball.pdf --mat ball.mat | grep 'accumulate at t = 8.5833'
      - hyarc-cli run thermostat --figure modes.svg --view plot=automaton
      - hyarc --version
      # The system's copy would hide a library that the package lacks.
      - test -z "$(ldd "$PREFIX/bin/hyarc" | grep -E 'libg(tk|raph|sl|lib)' | grep -vF "$PREFIX")"

about:
  summary: Solver and viewer for hybrid dynamical systems
  license: GPL-3.0-or-later
  license_file: [COPYING, md4c/LICENSE.md]
