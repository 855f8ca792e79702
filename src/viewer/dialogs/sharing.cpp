#include "viewer/dialogs/sharing.hpp"

#include <fstream>
#include <iterator>

#include "base/translation.hpp"
#include "io/link.hpp"
#include "io/load.hpp"
#include "platform/browser.hpp"

namespace carom {
namespace {

/// Saves without a download, and returns the scene file followed by all that it names.
std::vector<std::filesystem::path> save_for_sharing(Saver& saver, const std::filesystem::path& file,
                                                    bool as_state) {
    if (as_state) {
        saver.save_state(file);
    } else {
        saver.save_scene(file);
    }
    std::vector<std::filesystem::path> files = files_named_by(load_recipe(file));
    files.insert(files.begin(), file);
    Browser::present->hold_back(files);
    return files;
}

void copy_link(Session& session, const std::filesystem::path& file, bool as_state) {
    // A link may be refused, and then nothing counts as saved.
    Saver trial = session.saver;
    const auto files = save_for_sharing(trial, file, as_state);
    if (files.size() > 1) {
        throw Error(tr("A link cannot hold the file {}, which this scene needs. Use Save as page.",
                       files[1].filename().string()));
    }
    std::ifstream stream(file, std::ios::binary);
    const std::string toml(std::istreambuf_iterator<char>(stream), {});
    session.notify(Browser::present->copy_link(link_fragment(toml))
                       ? tr("Copied the link, which is also in the address bar.")
                       : tr("Copied the link. It names a file on this computer, so for others put "
                            "the page on a host, or use Save as page."));
}

void save_page(Session& session, const std::filesystem::path& file, bool as_state) {
    const std::string name = file.stem().string() + ".html";
    Browser::present->save_page(name, save_for_sharing(session.saver, file, as_state));
    session.notify(tr("Saved {}", name));
}

}  // namespace

Shared draw_sharing(Session& session, Widgets& widgets, std::filesystem::path file, bool as_state) {
    if (!Browser::present) return Shared::nothing;
    const float width = equal_width(2);
    ImGui::BeginDisabled(file.empty());
    const bool links = widgets.button("save.link", tr("Copy link"), width,
                                      tr("An address that opens this scene."));
    ImGui::SameLine();
    const bool saves = widgets.button("save.page", tr("Save as page"), width,
                                      tr("One file that holds carom, and opens on this scene."));
    ImGui::EndDisabled();
    if (!links && !saves) return Shared::nothing;
    file.replace_extension(".toml");
    (links ? copy_link : save_page)(session, file, as_state);
    return links ? Shared::link : Shared::page;
}

}  // namespace carom
