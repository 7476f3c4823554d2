#include "init/totals_guess.h"

#include <algorithm>

#include "base/text.h"
#include "init/choose/fitting.h"

namespace maskfile::init {
namespace {

Json control_total(std::string_view kind, Json what) {
  Json total = Json::object();
  total.add(kind, std::move(what));
  return total;
}

bool has_figures(const FieldDraft& field) {
  return field.surveyed != nullptr && !field.surveyed->is_tag && !field.surveyed->is_opaque &&
         field.surveyed->profile.values != 0 && field.surveyed->profile.sum;
}

class TotalsGuess {
 public:
  TotalsGuess(std::vector<LayoutDraft>& layouts, bool fields_are_paths)
      : layouts_(layouts), fields_are_paths_(fields_are_paths) {
    for (LayoutDraft& layout : layouts) {
      if (layout.section != Section::kBody || layout.group->is_copied) continue;
      body_.push_back(&layout);
      body_records_ += layout.group->records;
      for (const FieldDraft& field : layout.fields) {
        masks_numbers_ = masks_numbers_ || field.proposal.algorithm == "noise" ||
                         (has_figures(field) && !field.proposal.algorithm.empty());
      }
    }
  }

  void run() {
    uint64_t so_far = 0;
    for (LayoutDraft& layout : layouts_) {
      so_far += layout.group->records;
      for (FieldDraft& field : layout.fields) {
        if (layout.section != Section::kBody && field.surveyed != nullptr && !field.surveyed->is_tag)
          settle(field, layout.section, so_far);
      }
    }
  }

 private:
  void settle(FieldDraft& field, Section section, uint64_t so_far) {
    const Profile& profile = field.surveyed->profile;
    if (!profile.sum || !has_figures(field)) {
      // Such as `Total: 1,234.50`.
      if (field.proposal.algorithm == "free_text") field.proposal = {"redact", "it may hold a total"};
      return;
    }
    const Decimal figure = *profile.sum;
    if (section == Section::kTrailer) {
      if (figure.scale == 0) field.total = as_count(figure, so_far);
      if (!field.total) field.total = as_sum(figure);
    }
    // A count that takes in the names row, say, stays true, since no record is left out.
    const bool is_count =
        figure.scale == 0 && figure.units >= body_records_ && figure.units <= body_records_ + 4;
    // Or a version, such as 8.3.
    const bool is_serial =
        section == Section::kHeader && (figure.scale == 0 || profile.longest <= 4) && !as_sum(figure);
    if (field.total || is_count) {
      field.proposal = {};
    } else if (masks_numbers_ && !is_serial && !profile.always(Look::kDate) &&
               field.proposal.algorithm.empty()) {
      field.proposal = {"noise", "it could be the true total of masked numbers"};
      fit_to_field(field.proposal.unsure(), *field.surveyed);
    }
  }

  std::optional<Json> as_count(const Decimal& figure, uint64_t so_far) const {
    if (figure.units == body_records_) {
      Json names = Json::array();
      for (const LayoutDraft* layout : body_) names.add(Json::string(layout->group->name));
      return control_total("count", std::move(names));
    }
    if (figure.units == so_far) return control_total("count", Json::string("*"));
    for (const LayoutDraft* layout : body_) {
      // Too many things number one.
      if (figure.units != layout->group->records || figure.units == 1) continue;
      Json names = Json::array();
      names.add(Json::string(layout->group->name));
      return control_total("count", std::move(names));
    }
    return std::nullopt;
  }

  std::optional<Json> as_sum(const Decimal& figure) {
    for (LayoutDraft* layout : body_) {
      for (FieldDraft& field : layout->fields) {
        if (figure.units == 0 || !has_figures(field) || field.name.find('*') != std::string::npos) continue;
        const Profile& profile = field.surveyed->profile;
        const bool is_telling = profile.longest > 2 || (profile.values > 1 && figure.units > 9);
        if (!is_telling || compare(profile.sum.value_or(Decimal{}), figure) != 0) continue;
        if (!field.proposal.on_invalid.is_null())
          field.proposal.on_invalid = Json::string("fpe");  // which still gives a number
        return control_total("sum", Json::string(concat(layout->group->name, '.',
                                                        operand_for(field.name, fields_are_paths_))));
      }
    }
    return std::nullopt;
  }

  std::vector<LayoutDraft>& layouts_;
  const bool fields_are_paths_;
  std::vector<LayoutDraft*> body_;
  uint64_t body_records_ = 0;
  bool masks_numbers_ = false;
};

}  // namespace

void guess_totals(std::vector<LayoutDraft>& layouts, bool fields_are_paths) {
  TotalsGuess(layouts, fields_are_paths).run();
}

bool has_unexplained_figure(const std::vector<LayoutDraft>& layouts) {
  const auto is_unexplained = [](const FieldDraft& field) {
    return has_figures(field) && !field.profile().always(Look::kDate) &&
           !(field.total && field.total->find("count") != nullptr);
  };
  return std::ranges::any_of(layouts, [&](const LayoutDraft& layout) {
    return layout.section != Section::kBody && std::ranges::any_of(layout.fields, is_unexplained);
  });
}

}  // namespace maskfile::init
