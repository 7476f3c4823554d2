#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/encoding.h"

namespace maskfile {

// A piece of an output, made ready by a Packer.
struct Piece {
  std::string_view bytes;     // in the file's encoding
  std::string_view deflated;  // the same as blocks of a gzip stream, if the output is one
};

enum class Compression { kNone, kGzip, kZstd };

// Takes bytes in order, and compresses them if it is a compressed file. A file appears only at commit();
// destroyed before that, it leaves nothing behind.
class Output {
 public:
  virtual ~Output() = default;

  virtual void write(std::string_view bytes) = 0;
  // The same, with the work that a Packer for this output's compression() has done beforehand.
  virtual void write_piece(const Piece& piece) { write(piece.bytes); }
  // Writes what is still held back, and leaves the output open.
  virtual void flush() {}
  // Ends the output, and does all that can still fail for lack of space, so that several outputs can then
  // appear together.
  virtual void sync() = 0;
  virtual void commit() = 0;

  virtual Compression compression() const { return Compression::kNone; }
  // How many bytes have gone to the file so far.
  virtual uint64_t stored_size() const { return 0; }
};

enum class Secrecy { kOrdinary, kOwnerOnly };

// `-` is standard output. Pipes and devices are written directly. A name that ends in .gz or .zst gives one
// gzip member or one zstd frame; zstd works on `threads` threads of its own.
std::unique_ptr<Output> open_output(const std::string& path, Secrecy secrecy = Secrecy::kOrdinary,
                                    size_t threads = 1);

// Does that for a file that is open already.
std::unique_ptr<Output> compressed_as_named(std::unique_ptr<Output> file, const std::string& path,
                                            size_t threads);

// An output that can be read back between sync() and commit(). Even a pipe gets no byte before commit().
struct HeldOutput {
  std::unique_ptr<Output> output;
  std::string path_to_read;
};
HeldOutput open_held_output(const std::string& path, size_t threads = 1);

// Does the part of writing a text that needs no other part of the file, so workers, with a packer each, do
// it at the same time.
class Packer {
 public:
  virtual ~Packer() = default;

  // `text` ends at the end of a record. The piece lasts as long as `text`, or until the next call.
  virtual Piece pack(std::string_view text) = 0;
};

// `encoding` is an Input's, or null for UTF-8.
std::unique_ptr<Packer> make_packer(const Encoding* encoding, Compression compression);

}  // namespace maskfile
