#pragma once

#include <string>
#include <utility>

#include "api/masker.h"

namespace maskfile::algorithms {

// One text for every value.
class FixedText final : public Cloneable<FixedText> {
 public:
  explicit FixedText(std::string text) : text_(std::move(text)) {}

  void mask(const Batch& batch, Results& results) override {
    for (size_t i = 0; i < batch.size(); ++i) results.set(i, text_);
  }

 private:
  std::string text_;
};

}  // namespace maskfile::algorithms
