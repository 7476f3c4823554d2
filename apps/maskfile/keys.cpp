// The commands that make and identify keys.
#include "base/text.h"
#include "console.h"
#include "format_file.h"
#include "io/files.h"
#include "job_setup.h"

namespace maskfile::app {

Status run_keygen(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const MasterKey key = MasterKey::random();
  if (path == "-") {
    print(key.hex() + '\n');
  } else {
    create_secret_file(path, key.hex() + '\n');
  }
  log_info(concat("made the key ", printable(path), "; to pin it, add \"key_id\": \"", key.id(),
                  "\" to the format file"));
  return Status::kOk;
}

Status run_key_id(const Arguments& arguments) {
  std::string id;
  if (arguments.has("--format")) {
    const Plan plan = names_whole_set(arguments) ? load_set(arguments, load_setting(arguments)).shared()
                                                 : load_format(arguments, load_setting(arguments));
    if (plan.has_key) id = plan.key_id;
  } else if (const std::optional<MasterKey> key = find_key(key_sources(arguments))) {
    id = key->id();
  }
  if (id.empty()) arguments.fail_usage("there is no key; use --key-file or MASKFILE_KEY");
  print(id + '\n');
  return Status::kOk;
}

}  // namespace maskfile::app
