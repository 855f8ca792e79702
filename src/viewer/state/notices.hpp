#pragma once

#include <string>
#include <vector>

namespace carom {

/// A passing remark over the scene.
struct Notice {
    std::string text;
    bool is_warning = false;
    double seconds_left = 0;
};

/// The last few remarks, each for as long as it takes to read.
class Notices {
public:
    void add(const std::string& text, bool is_warning) {
        constexpr std::size_t most_shown = 4;
        std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
        if (shown_.size() == most_shown) shown_.erase(shown_.begin());
        const double reading_time = 3 + static_cast<double>(text.size()) / 15;
        shown_.push_back({text, is_warning, reading_time});
    }

    void pass_time(double seconds) {
        for (Notice& notice : shown_) notice.seconds_left -= seconds;
        std::erase_if(shown_, [](const Notice& notice) { return notice.seconds_left <= 0; });
    }

    [[nodiscard]] const std::vector<Notice>& shown() const { return shown_; }

private:
    std::vector<Notice> shown_;
};

}  // namespace carom
