#pragma once

#include <string>
#include <string_view>

// Small whole files and their names.
namespace maskfile {

// For format, key and list files, so a failure is an Error of Status::kUsage. `role` names the file in it.
std::string read_small_file(const std::string& path, std::string_view role, size_t most_bytes);

// Writes a file of mode 0600, whole or not at all, and never over another.
void create_secret_file(const std::string& path, std::string_view content);

// A text that two paths share just if they lead to the same regular file, which need not exist yet. Empty for
// pipes and devices. `-` is the descriptor `dash`.
std::string identify_file(const std::string& path, int dash);

// Do the two outputs lead to one pipe, socket or terminal? `-` is standard output.
bool is_same_stream(const std::string& first, const std::string& second);

// Would writing to `output` replace or add to the regular file `other`, which need not exist yet? Sees
// through links and spellings. `-` is standard output in `output`, and in `other` the stream `other_dash`.
bool is_same_file(const std::string& output, const std::string& other, int other_dash = 0);

// Makes SIGINT, SIGTERM and SIGHUP remove unfinished outputs before they end the program, and turns SIGPIPE
// and SIGXFSZ into write errors.
void install_signal_handlers();

}  // namespace maskfile
