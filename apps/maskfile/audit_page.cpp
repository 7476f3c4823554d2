// The report as one page for a privacy officer. It has no script and loads nothing, and every text that does
// not come from this file goes through html_text().
#include <algorithm>
#include <array>

#include "audit_style.h"
#include "base/text.h"
#include "console.h"
#include "evidence.h"
#include "find_wording.h"

namespace maskfile::app {
namespace {

using verify::Fate;
using verify::FieldAccount;
using verify::Finding;

std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    const bool is_special = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
    is_special ? html += concat("&#", int{c}, ';') : html += c;
  }
  return html;
}

// Set apart, so that a name in a right-to-left script does not reorder the words around it.
std::string html_name(std::string_view name) {
  return concat("<code><bdi>", html_text(name), "</bdi></code>");
}

// An algorithm's texts mark options with backticks.
std::string html_prose(std::string_view markdown) {
  std::string html;
  bool is_code = false;
  for (const char c : html_text(markdown))
    c == '`' ? html += (is_code = !is_code) ? "<code>" : "</code>" : html += c;
  return is_code ? html + "</code>" : html;
}

std::string owner_of(const verify::FieldName& name) {
  return concat(name.table, !name.table.empty() && !name.layout.empty() ? ", " : "", name.layout);
}

std::string html_field(const verify::FieldName& name) {
  const std::string owner = owner_of(name);
  return concat(html_name(name.field),
                owner.empty() ? "" : concat(" <small>in ", html_text(owner), "</small>"));
}

std::vector<std::string> alternatives_in(std::string_view algorithms) {
  constexpr std::string_view kOr = " or ";
  std::vector<std::string> names;
  for (size_t at = 0; at < algorithms.size(); at += names.back().size() + kOr.size())
    names.emplace_back(algorithms.substr(at, algorithms.find(kOr, at) - at));
  return names;
}

std::string number_cell(uint64_t number) {
  return concat("<td class=n>", with_commas(number));
}

class AuditPage {
 public:
  AuditPage(const Evidence& evidence, const Algorithms& algorithms)
      : evidence_(evidence), findings_(evidence.findings), algorithms_(algorithms) {}

  std::string write() {
    const std::string name = evidence_.outputs.size() == 1
                                 ? evidence_.outputs[0].path
                                 : counted(evidence_.outputs.size(), "file", "files");
    add("<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n",
        R"(<meta name="generator" content="maskfile">)", '\n',
        R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)",
        '\n', R"(<meta name="viewport" content="width=device-width, initial-scale=1">)",
        "\n<title>Masking audit of ", html_text(name), "</title>\n<style>", kAuditStyle,
        "</style>\n<main>\n<header><p class=kind>Masking audit<h1><bdi>", html_text(name),
        "</bdi></h1></header>\n");
    add_verdict();
    if (evidence_.is_complete) {
      add_figures();
      add_finds();
      add_fields();
      if (findings_.risk) add_risk(*findings_.risk);
    }
    add_record();
    add("</main>\n</html>\n");
    return std::move(html_);
  }

 private:
  template <class... Parts>
  void add(const Parts&... parts) {
    html_ += concat(parts...);
  }

  void add_verdict() {
    const auto is_open = [](const Finding& find) { return !find.is_accepted; };
    if (!evidence_.is_complete || (evidence_.status != Status::kOk && findings_.is_clean())) {
      add("<section class='verdict bad'><h2>Not verified</h2><p>The check could not be finished: ",
          html_text(evidence_.error));
    } else if (!findings_.mismatches.empty()) {
      add("<section class='verdict bad'><h2>Failed</h2><p>The masked data does not have the records of the "
          "original, so it was "
          "not made from it in the way described here. Do not share it.");
    } else if (!findings_.is_clean()) {
      add("<section class='verdict bad'><h2>Failed</h2><p>The masked data still holds personal data, as "
          "listed under Finds. "
          "Do not share it.");
    } else if (std::ranges::any_of(findings_.finds, is_open)) {
      add("<section class='verdict doubt'><h2>Passed, with doubts</h2><p>No value was copied from a masked "
          "field, but the finds "
          "below may be personal data, and no one has accepted them.");
    } else {
      add("<section class='verdict good'><h2>Passed</h2><p>Every record was compared with its original. No "
          "original value of a "
          "masked or removed field was found in the masked data",
          findings_.finds.empty() ? "." : ", apart from the accepted finds below.");
    }
    add("</section>\n");
  }

  void add_figures() {
    const auto fields_that_are = [&](Fate fate) {
      return std::ranges::count(findings_.fields, fate, &FieldAccount::fate);
    };
    const auto accepted = std::ranges::count_if(findings_.finds, &Finding::is_accepted);
    const std::array<std::pair<std::string_view, uint64_t>, 6> figures = {
        {{"Records", findings_.records},
         {"Fields masked", fields_that_are(Fate::kMasked)},
         {"Fields removed", fields_that_are(Fate::kDropped)},
         {"Fields kept", fields_that_are(Fate::kKept)},
         {"Open finds", findings_.finds.size() - accepted + findings_.mismatches.size()},
         {"Accepted finds", accepted}}};
    add("<dl class=figures>");
    for (const auto& [label, figure] : figures)
      add("<div><dt>", label, "<dd>", with_commas(figure), "</div>");
    add("</dl>\n");
  }

  static std::string what_was_found(const Finding& find) {
    switch (find.kind) {
      case Finding::Kind::kOwnRecord:
        return concat("The original ", html_field(find.from), " of the same record");
      case Finding::Kind::kOtherRecord:
        return concat("The original ", html_field(find.from), " of another record");
      case Finding::Kind::kUnchanged:
        return "Its original value, which should have been replaced";
      case Finding::Kind::kReordered:
        return "The original values of other records";
      case Finding::Kind::kKeptInvalid:
        return "Originals that were left because the rule could not read them";
      default:
        return concat("What look like ", find.identifiers, ", in a field that is kept");
    }
  }

  void add_finds() {
    add("<h2>Finds</h2>\n");
    for (const verify::Mismatch& mismatch : findings_.mismatches)
      add("<p class=alert>", html_text(describe_mismatch(mismatch)), ".\n");
    if (!findings_.finds.empty()) {
      add("<table class=finds><thead><tr><th>Field<th>Holds<th class=n>Times<th>First "
          "seen<th>Decision<tbody>\n");
    } else if (findings_.mismatches.empty()) {
      add("<p>None.\n");
    }
    for (const Finding& find : findings_.finds) {
      add("<tr><td>", html_field(find.field), "<td>", what_was_found(find), number_cell(find.count), "<td>",
          find.lines.empty() ? "throughout" : html_text(describe_lines(find.lines, 0, find.line_noun)),
          "<td>");
      if (find.is_accepted) {
        add("<b class='tag plain'>Accepted</b> ",
            find.reason.empty() ? "No reason given." : html_text(find.reason), '\n');
      } else {
        add(find.fails ? "<b class='tag bad'>Open</b>\n" : "<b class='tag doubt'>Doubt</b>\n");
      }
    }
    if (!findings_.finds.empty()) add("</table>\n");
    if (const uint64_t matches = findings_.matches_by_chance()) {
      add("<p class=note>", counted(matches, "other match was", "other matches were"),
          " put down to chance: numbers that are equal no more often than unrelated ones would be, or "
          "ordinary words that "
          "someone also has as a name.\n");
    }
  }

  void add_fields() {
    add("<h2>Fields</h2>\n<p class=note>A kept field is copied as it is, so all of it stays visible. A "
        "masked field gets "
        "made-up values, which may still show something of the originals.\n<table "
        "class=fields><thead><tr><th>Field<th>Treatment"
        "<th class=n>Values<th class=n>Unchanged<th>What stays visible<tbody>\n");
    std::string owner;
    for (const FieldAccount& field : findings_.fields) {
      if (std::string next = owner_of(field.name); next != owner && !next.empty()) {
        owner = std::move(next);
        add("<tr class=group><th colspan=5>", field.name.table.empty() ? "Record type " : "Table ",
            html_name(owner), '\n');
      }
      add("<tr><td>", html_name(field.name.field), "<td>");
      field.fate == Fate::kMasked ? add_masked_field(field) : add_other_field(field);
    }
    add("</table>\n");
  }

  void add_masked_field(const FieldAccount& field) {
    add("<b class='tag good'>masked</b> ", html_name(field.algorithm));
    if (field.rule != field.algorithm) add(" <small>as ", html_name(field.rule), "</small>");
    if (const Algorithm* algorithm = find_algorithm(algorithms_, field.algorithm))
      add("<br><small>", html_prose(algorithm->summary), "</small>");
    const bool is_idle = field.values != 0 && field.unchanged == field.values;
    add(number_cell(field.values),
        is_idle ? "<td class=n><b class='tag doubt'>all</b>" : number_cell(field.unchanged), "<td>");
    const std::vector<std::string> names = alternatives_in(field.algorithm);
    for (const std::string& name : names) {
      const Algorithm* algorithm = find_algorithm(algorithms_, name);
      if (algorithm == nullptr) continue;
      add("<p>", names.size() > 1 ? concat(html_name(name), ": ") : "",
          algorithm->visible.empty() ? "The plugin does not say." : html_prose(algorithm->visible));
    }
    add('\n');
  }

  void add_other_field(const FieldAccount& field) {
    if (field.fate == Fate::kKept) {
      add("<b class='tag plain'>kept</b>",
          field.rule.empty() ? "" : concat(" <small>by the rule ", html_name(field.rule), "</small>"),
          number_cell(field.values), "<td class=n>all<td>Everything.\n");
    } else if (field.fate == Fate::kDropped) {
      add("<b class='tag good'>removed</b>", number_cell(field.values), number_cell(0), "<td>Nothing.\n");
    } else {
      add("<b class='tag plain'>total</b><td><td><td>A count or sum of the masked records.\n");
    }
  }

  void add_risk(const verify::Risk& risk) {
    static constexpr std::array<std::pair<uint64_t, std::string_view>, 7> kBands = {
        {{1, "1 (unique)"},
         {2, "2"},
         {4, "3 to 4"},
         {9, "5 to 9"},
         {19, "10 to 19"},
         {99, "20 to 99"},
         {UINT64_MAX, "100 or more"}}};
    constexpr uint64_t kLargestRiskyGroup = 4;
    std::array<uint64_t, kBands.size()> records{};
    uint64_t all = 0;
    for (const auto& [size, groups] : risk.groups_by_size) {
      records[std::ranges::lower_bound(kBands, size, {}, &std::pair<uint64_t, std::string_view>::first) -
              kBands.begin()] += size * groups;
      all += size * groups;
    }
    std::vector<std::string> names(risk.fields.size());
    std::ranges::transform(risk.fields, names.begin(), html_name);
    add("<section><h2>Who could be singled out</h2>\n<p>Records that agree in ", join(names, ", "),
        " form a group. Someone who knows these facts about a person can narrow the data down to that group. "
        "The smallest has <b>",
        counted(risk.smallest_group(), "record", "records"), "</b>, and <b>",
        counted(risk.unique_records(), "record is", "records are"),
        "</b> unique.\n<table class=chart><thead><tr><th>Size of group<th class=n>Records<th "
        "class=n>Share<th><tbody>\n");
    const auto longest = static_cast<double>(std::max<uint64_t>(std::ranges::max(records), 1));
    for (size_t band = 0; band < kBands.size(); ++band) {
      const auto count = static_cast<double>(records[band]);
      add("<tr><td>", kBands[band].second, number_cell(records[band]), "<td class=n>",
          with_decimals(100 * count / static_cast<double>(std::max<uint64_t>(all, 1)), 1), "%<td>");
      if (records[band] != 0)
        add("<div class='bar", kBands[band].first <= kLargestRiskyGroup ? " small" : "",
            "' style='width:", with_decimals(100 * count / longest, 1), "%'></div>");
      add('\n');
    }
    add("</table>\n<p class=note>Groups of fewer than five are shown in orange. These figures do not affect "
        "the verdict.</section>\n");
  }

  void add_hashed_file(std::string_view role, const std::string& path, const std::string& hash) {
    add("<tr><th>", role, "<td>", html_name(path),
        hash.empty() ? "" : concat("<br><small>SHA-256 <code>", hash, "</code></small>"), '\n');
  }

  void add_record() {
    add("<section><h2>What was checked</h2>\n<table class=record>\n");
    for (const Evidence::File& file : evidence_.inputs) add_hashed_file("Original", file.path, file.sha256);
    for (const Evidence::File& file : evidence_.outputs) add_hashed_file("Masked", file.path, file.sha256);
    for (const auto& [path, hash] : evidence_.sources)
      add_hashed_file(&path == &evidence_.sources[0].first ? "Format file" : "Used by it", path, hash);
    add("<tr><th>Key fingerprint<td>");
    if (evidence_.key == Evidence::Key::kUnknown) {
      add("Not known to this check.\n");
    } else {
      add(html_name(evidence_.key_id), evidence_.key == Evidence::Key::kConfirmed
                                           ? " <small>this key gave the masked values</small>\n"
                                           : " <small>as the format file states it; not tested</small>\n");
    }
    add("<tr><th>Program<td>maskfile " MASKFILE_VERSION "\n<tr><th>Time<td><time>", evidence_.time,
        "</time> <small>UTC</small>\n</table>\n",
        "<p class=note>This page holds no value of the data. The check looks for the originals of masked and "
        "removed fields, and for "
        "identifiers such as email addresses in kept ones. It cannot tell whether a kept field is personal "
        "in another way, so it "
        "does not prove that the data is anonymous.\n"
        "<div class=signature><span>Reviewed "
        "by</span><span>Date</span><span>Signature</span></div></section>\n");
  }

  const Evidence& evidence_;
  const verify::Findings& findings_;
  const Algorithms& algorithms_;
  std::string html_;
};

}  // namespace

std::string html_report(const Evidence& evidence, const Algorithms& algorithms) {
  return AuditPage(evidence, algorithms).write();
}

}  // namespace maskfile::app
