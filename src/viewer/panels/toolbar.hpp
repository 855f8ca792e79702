#pragma once

#include "viewer/dialogs/dialogs.hpp"
#include "viewer/input/tools.hpp"

namespace carom {

/// The bar along the top: files, undo and the tools. In a narrow window it takes more rows.
class Toolbar {
public:
    void draw(Session& session, Widgets& widgets, Tools& tools, Dialogs& dialogs);
    [[nodiscard]] float height() const;

private:
    float next_item(const char* label, bool new_group = false);
    void draw_files(Session& session, Widgets& widgets, Dialogs& dialogs);
    void draw_tools(Session& session, Widgets& widgets, Tools& tools, Dialogs& dialogs);

    int rows_ = 1;
};

}  // namespace carom
