#include "viewer/dialogs/file_browser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/translation.hpp"
#include "carom/error.hpp"
#include "io/link.hpp"
#include "platform/browser.hpp"

namespace carom {
namespace {

std::string size_text(std::uintmax_t bytes) {
    auto size = static_cast<double>(bytes);
    for (const char* unit : {"B", "kB", "MB", "GB"}) {
        if (size < 999.5) return fmt::format("{:.3g} {}", size, unit);
        size /= 1000;
    }
    return fmt::format("{:.1f} TB", size);
}

/// The end of a path that is wider than `width`.
std::string shortened(const std::filesystem::path& folder, float width) {
    std::string shown = folder.string();
    std::size_t slash = 0;
    while (ImGui::CalcTextSize(shown.c_str()).x > width &&
           (slash = folder.string().find('/', slash + 1)) != std::string::npos) {
        shown = "…" + folder.string().substr(slash);
    }
    return shown;
}

}  // namespace

void FileBrowser::start(const std::filesystem::path& file, const std::string& name) {
    std::error_code ignored;
    if (is_regular_file(file, ignored)) folder_ = absolute(file, ignored).parent_path();
    if (!is_directory(folder_, ignored)) folder_ = std::filesystem::current_path(ignored);
    suggestion_ = name;
    enter(folder_);
}

void FileBrowser::enter(const std::filesystem::path& folder) try {
    set_name(suggestion_);
    entries_ = list_folder(folder);
    std::error_code ignored;
    folder_ = weakly_canonical(folder, ignored);
    is_fresh_ = true;
} catch (const Error& error) {
    problem = error.what();
}

void FileBrowser::set_name(const std::string& name) {
    std::ranges::fill(name_, 0);
    name.copy(name_.data(), name_.size() - 1);
    problem.clear();
    wants_focus_ = true;
}

std::filesystem::path FileBrowser::path() const {
    std::string name = name_.data();
    if (Browser::present) return std::filesystem::path(name).filename();
    if (is_link(name)) return name;
    const char* home = std::getenv("HOME");
    if (home && (name == "~" || name.starts_with("~/"))) return home + name.substr(1);
    return name.empty() ? "" : folder_ / name;
}

bool FileBrowser::confirm() {
    wants_focus_ = true;
    std::error_code ignored;
    if (!is_directory(path(), ignored)) return !path().empty();
    enter(path());
    return false;
}

bool FileBrowser::draw_entry(const FolderEntry& entry, int place, Widgets& widgets,
                             const std::string& prefix) {
    // Names come from the disk, so they are drawn as plain text and never used as labels.
    const float right = right_edge();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable(
        fmt::format("##{}", place).c_str(), entry.name == name_.data(),
        ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
    widgets.describe(fmt::format("{}.entry.{}", prefix, place), {});
    if (entry.is_folder)
        draw_icon(Icon::folder, {corner.x + em(0.5F), corner.y + em(0.5F)}, theme::accent);
    ImGui::SameLine(em(2));
    text(entry.name.substr(0, entry.name.find('\n')));
    if (!entry.is_folder) right_aligned(size_text(entry.bytes), right, theme::dim);
    if (clicked && !is_fresh_) set_name(entry.name);
    return clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

bool FileBrowser::draw_folder(Widgets& widgets, const std::string& prefix) {
    if (widgets.icon(prefix + ".up", Icon::up, tr("The folder above."),
                     folder_.has_relative_path()))
        enter(folder_.parent_path());
    ImGui::SameLine();
    text(shortened(folder_, ImGui::GetContentRegionAvail().x), theme::dim);

    const float height = std::clamp(ImGui::GetIO().DisplaySize.y - em(22), em(3), em(17));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::panel);
    ImGui::BeginChild("entries", {0, height}, true);
    ImGui::PopStyleColor();
    if (std::exchange(is_fresh_, false)) ImGui::SetScrollY(0);
    bool chosen = false;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            chosen |= draw_entry(entries_[i], i, widgets, prefix);
    }
    if (entries_.empty()) text(tr("This folder is empty."), theme::dim);
    ImGui::EndChild();
    return chosen;
}

bool FileBrowser::draw(Widgets& widgets, const std::string& prefix) {
    // A browser chooses the folder itself.
    bool chosen = !Browser::present && draw_folder(widgets, prefix);
    ImGui::SetNextItemWidth(-1);
    // On a phone, a keyboard would cover the dialog.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && std::exchange(wants_focus_, false) &&
        !(Browser::present && Browser::present->is_touched()))
        ImGui::SetKeyboardFocusHere();
    chosen |= ImGui::InputTextWithHint(
        "##name", tr("A name, or a whole path"), name_.data(), name_.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) problem.clear();
    // Keys that came before the field has the focus would be lost, so tests wait for its name.
    if (ImGui::IsItemActive()) widgets.describe(prefix + ".name", {});
    if (Browser::present) widgets.describe(prefix + ".file", {});
    if (!problem.empty()) {
        wrapped_text(problem, theme::warning);
        widgets.describe(prefix + ".problem", {});
    }
    return chosen && confirm();
}

}  // namespace carom
