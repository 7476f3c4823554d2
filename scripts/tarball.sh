# shellcheck shell=bash
# Sourced by scripts/package: a tarball whose program has every library linked in, but for the C library. That
# one stays shared, since plugins and iconv's encodings are loaded through it.
source scripts/private-apt.sh

# Debian has no static simdjson, Highway or ISA-L, and its static zstd lacks threads. So those are built.
# shellcheck disable=SC2154 # common.sh sets $jobs
build_static_libraries() {
  local prefix=$1 sources=$2
  mkdir -p "$sources" "$prefix.partial/lib"
  fetch() { (cd "$sources" && private_apt "$sources/apt" "$(dpkg --print-architecture)" source "$@"); }
  fetch simdjson highway libisal
  cmake -S "$sources"/simdjson-*/ -B "$sources/build" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DSIMDJSON_DEVELOPER_MODE=OFF -DBUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_LIBDIR=lib
  cmake --build "$sources/build" --target simdjson
  cmake --install "$sources/build" --prefix "$prefix.partial"
  cmake -S "$sources"/highway-*/ -B "$sources/highway" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DBUILD_TESTING=OFF -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DBUILD_SHARED_LIBS=OFF
  cmake --build "$sources/highway" --target hwy
  cp "$sources/highway/libhwy.a" "$prefix.partial/lib"
  make -s -j "$jobs" -C "$sources"/libisal-*/ -f Makefile.unx units="igzip crc" lib
  cp "$sources"/libisal-*/bin/isa-l.a "$prefix.partial/lib/libisal.a"
  if fetch libzstd; then
    make -s -j "$jobs" -C "$sources"/libzstd-*/lib libzstd.a-mt ZSTD_LEGACY_SUPPORT=0 ZSTD_LIB_DICTBUILDER=0
    cp "$sources"/libzstd-*/lib/libzstd.a "$prefix.partial/lib"
  else
    echo "warning: the mirror lacks zstd's source, so this program will write .zst files on one core"
  fi
  mv "$prefix.partial" "$prefix"
}

print_notices() {
  local libraries name
  read -ra libraries < <(scripts/install-packages --list libraries)
  echo "The program holds the word lists and the libraries that are named here, under these terms."
  printf '\n======== CREDITS\n\n'
  cat CREDITS
  for name in $(find algorithms lib -name README.md | sort); do
    printf '\n======== %s\n\n' "$(dirname "$name")"
    cat "$name"
  done
  for name in "${libraries[@]}" libfmt-dev libstdc++6; do
    printf '\n======== %s %s\n\n' "${name%-dev}" "$(dpkg-query -W -f '${Version}' "$name")"
    cat "/usr/share/doc/$name/copyright"
  done
  # The files above only point at these.
  for name in Apache-2.0 GPL-3; do
    printf '\n======== %s\n\n' "$name"
    cat "/usr/share/common-licenses/$name"
  done
}

# build_tarball [CMAKE_OPTION]...: sets $tarball.
build_tarball() {
  local folder=$PWD/build/tarball name glibc
  [[ -d $folder/libraries ]] || build_static_libraries "$folder/libraries" "$folder/sources"
  build_in "$folder" manuals -DMASKFILE_STATIC=ON -DMASKFILE_TESTS=OFF -DCMAKE_PREFIX_PATH="$folder/libraries" "$@"
  objdump -p "$folder/maskfile" | grep NEEDED | grep -Ev ' (libc\.so|libm\.so|ld-linux)' &&
    fail "the program needs those libraries too"

  glibc=$(objdump -p "$folder/maskfile" | grep -o 'GLIBC_[0-9.]*' | cut -d_ -f2 | sort -V | tail -n 1)
  name=$("$folder/maskfile" --version | tr ' ' -)-linux-$(uname -m)
  rm -rf "${folder:?}/$name"
  cmake --install "$folder" --strip --prefix "$folder/$name" >/dev/null
  print_notices >"$folder/$name/NOTICES"
  echo "Run bin/maskfile from wherever this is unpacked. It needs Linux with glibc $glibc or later, and nothing else.
The manual is in share/doc/maskfile, and the terms of what the program holds are in NOTICES." >"$folder/$name/README"
  tarball=$PWD/build/$name.tar.gz
  tar -C "$folder" --owner=0 --group=0 --sort=name -czf "$tarball" "$name"
  echo "The tarball needs glibc $glibc or later"
}
