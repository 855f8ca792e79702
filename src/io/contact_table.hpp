#pragma once

#include <functional>
#include <span>

#include "carom/scene.hpp"

// Lasting contacts as CSV: for `--contacts`, and in a saved state.

namespace carom {

/// A state needs more of each contact than a reader does: its torque, and whether it is stuck.
enum class ContactColumns { for_reading, for_state };

/// Hands the header and then each row to `write`, as whole lines.
void write_contacts(std::span<const Contact> contacts, std::span<const Obstacle> obstacles,
                    ContactColumns columns, const std::function<void(std::string_view)>& write);

/// Reads the lines of such a table. Columns may come in any order, and unknown ones are skipped.
class ContactReader {
public:
    explicit ContactReader(std::span<const Obstacle> obstacles);

    /// Throws `Error`, without naming the file or the line.
    void add_line(std::string_view line);
    /// Null if there are none.
    [[nodiscard]] std::shared_ptr<const std::vector<Contact>> take();

private:
    std::map<std::string, Partner, std::less<>> boundaries_;
    std::vector<std::string> header_;
    std::vector<Contact> contacts_;
};

}  // namespace carom
