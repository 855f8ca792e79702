#include <fmt/format.h>

#include "cli/batch.hpp"
#include "io/formats/frame_writers.hpp"
#include "io/inputs.hpp"
#include "io/lammps_job.hpp"

namespace carom::cli {

int export_job(const ExportArguments& arguments) {
    catch_interrupts();
    const LoadedScene loaded = open_scene(arguments.scene);
    const std::filesystem::path folder = arguments.folder;
    const Inputs inputs(loaded.name, loaded.scene);
    // The job itself writes the last of these.
    for (const char* name : {"in.lammps", "spheres.data", "trajectory.dump"})
        inputs.protect_from(folder / name);
    LammpsJob job;
    try {
        refuse_what_lammps_lacks(loaded.scene);
        job = lammps_job(start_engine(loaded, arguments.scene.threads).snapshot(), arguments.time);
    } catch (const KeyError& error) {
        throw loaded.located(error);
    }
    for (const auto& [name, text] : job.files) inputs.protect_from(folder / name);

    std::error_code error;
    create_directories(folder, error);
    if (error) {
        throw Error(fmt::format("cannot make the folder {}: {}; choose another name",
                                folder.string(), lowercase(error.message())));
    }
    SafeFile script(folder / "in.lammps");
    SafeFile data(folder / "spheres.data");
    print_notes(script.take_notes());
    print_notes(data.take_notes());
    script.write(job.script);
    write_data(job.start, data, job.notes);
    script.sync();
    for (const auto& [name, text] : job.files) {
        SafeFile file(folder / name);
        print_notes(file.take_notes());
        file.write(text);
        file.commit();
    }
    data.commit();
    script.commit();
    print_notes(job.notes);
    print_result(fmt::format(
        "Wrote in.lammps and spheres.data{}. In {}, run\n"
        "  mpirun -np 2 lmp -in in.lammps\n  carom trajectory.dump\n",
        job.files.empty() ? "" : ", with a .mol file for each size of an inlet's spheres",
        in_quotes(arguments.folder)));
    return exit_status();
}

}  // namespace carom::cli
