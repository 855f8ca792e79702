#include "cli/batch.hpp"
#include "io/file_report.hpp"
#include "io/importer.hpp"

namespace carom::cli {

int info(const InfoArguments& arguments) {
    const SceneArguments& scene = arguments.scene;
    FileReport report;
    Notes notes;
    if (is_particle_file(scene.source)) {
        ProgressBar bar("reading");
        const LoadedScene recipe = load_recipe(scene.source, scene.options);
        ParticleFile file = file_of(*recipe.scene.imported, [&](double share) { bar.show(share); });
        report = report_on(file, notes);
    } else {
        const LoadedScene loaded = load(scene.source, scene.options);
        notes = loaded.notes;
        report = report_on(loaded.scene);
    }
    print_notes(notes);
    print_result(arguments.json ? report_json(report) : report_table(report));
    return 0;
}

}  // namespace carom::cli
