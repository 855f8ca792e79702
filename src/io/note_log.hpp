#pragma once

#include <set>
#include <utility>

#include "base/text.hpp"

namespace carom {

/// Holds notes until they are taken, and lets none through twice.
class NoteLog {
public:
    void add(std::string note) {
        if (seen_.insert(note).second) fresh_.push_back(std::move(note));
    }
    void add_all(Notes notes) {
        for (std::string& note : notes) add(std::move(note));
    }
    /// With those that have been taken.
    [[nodiscard]] std::size_t count() const { return seen_.size(); }
    [[nodiscard]] Notes take() { return std::exchange(fresh_, {}); }

private:
    std::set<std::string> seen_;
    Notes fresh_;
};

}  // namespace carom
