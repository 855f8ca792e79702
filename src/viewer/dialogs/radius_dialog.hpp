#pragma once

#include "runner/update.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// Asks for the radius of a file's spheres, and offers the values that the file suggests.
class RadiusDialog {
public:
    enum class Answer { none, cancel, simulate };

    void ask(RadiusQuestion question);
    [[nodiscard]] Answer draw(Widgets& widgets);
    /// After `Answer::simulate`.
    [[nodiscard]] double radius() const { return radius_; }

private:
    [[nodiscard]] bool read_field();

    RadiusQuestion question_;
    std::string typed_;
    double radius_ = 0;
};

}  // namespace carom
