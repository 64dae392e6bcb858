#include "sim/commands/setup/resume.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/commands/setup/corrections.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/input/editions/edition_hash.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// The fingerprints that a study's checkpoint may have.
class Fingerprints {
 public:
  Fingerprints(std::string_view kind, const Study& study, const Shard& shard)
      : kind_(kind), shard_(shard), can_grow_(shard.count == 1 && std::ranges::all_of(study.jobs, [](const Job& job) {
                                                return job.first_game == 0;
                                              })) {}

  // When every job counts its games from 0, a short run is the start of a longer one.
  bool can_grow() const { return can_grow_; }

  // Release 1's fingerprints always included --games.
  std::string with_games(Json setup, std::uint64_t games) const {
    setup["games"] = games;
    return fingerprint_of(kind_, setup, shard_);
  }

  std::string to_save(Json setup) const {
    if (can_grow_) setup.erase("games");
    return fingerprint_of(kind_, setup, shard_);
  }

  // The --games with which this setup gives the checkpoint's fingerprint. A finished checkpoint's tallies reveal them.
  std::optional<std::uint64_t> games_of(const Checkpoint::Outline& saved, const Json& setup) const {
    const auto asked = setup["games"].get<std::uint64_t>();
    if (to_save(setup) == saved.fingerprint) return asked;
    for (const std::uint64_t games : {asked, saved.most_games, saved.all_games, saved.most_games * shard_.count}) {
      if (with_games(setup, games) == saved.fingerprint) return games;
    }
    return std::nullopt;
  }

 private:
  std::string_view kind_;
  Shard shard_;
  bool can_grow_;
};

Json in_games_version(Json setup, int version) {
  setup["games_version"] = version;
  return setup;
}

Json as_first_hashed(Json setup) {
  const auto rehash = [](Json& holder) {
    if (!holder.contains("edition")) return;
    const EditionPtr edition = read_stored_edition(JsonReader(holder["edition"], "the edition"));
    holder["edition"]["hash"] = edition_hash(*edition->spec, edition->data, true);
  };
  rehash(setup);
  if (setup.contains("b")) rehash(setup["b"]);
  return setup;
}

}  // namespace

int fit_checkpoint(Checkpoint& checkpoint, std::string_view kind, const Study& study, const Shard& shard) {
  const Fingerprints fingerprints(kind, study, shard);
  const Checkpoint::Outline saved = checkpoint.outline();
  const std::string file = checkpoint.path().string();
  const auto asked = study.setup["games"].get<std::uint64_t>();
  const int own_version = study.setup["games_version"];
  const auto games_of = [&](const Json& setup) {
    const std::optional<std::uint64_t> games = fingerprints.games_of(saved, setup);
    return games || saved.fingerprint.empty() ? games : fingerprints.games_of(saved, as_first_hashed(setup));
  };
  for (const int version : {own_version, 1}) {
    const Json setup = in_games_version(study.setup, version);
    const std::optional<std::uint64_t> games = games_of(setup);
    Json uncorrected = setup;
    if (!games && uncorrected.erase("corrections") > 0 && games_of(uncorrected)) {
      refuse(file, "the checkpoint's games were played " + before_corrections(corrections_in(setup)),
             "They cannot be mixed with today's: name another file, or delete it to start afresh.");
    }
    if (!games) continue;
    if (*games != asked && !fingerprints.can_grow()) {
      refuse(
          file,
          fmt::format("the checkpoint is from --games {}, and a tournament, a sweep of boards or a shard plays other "
                      "games when that number changes",
                      *games),
          fmt::format("Give --games {}, or name another file.", *games));
    }
    if (saved.most_games > asked) {
      refuse(file, fmt::format("the checkpoint already holds {} games, which is more than --games", saved.most_games),
             fmt::format("Give --games {} or more, or name another file.", saved.most_games));
    }
    checkpoint.belongs_to(fingerprints.to_save(setup), saved.fingerprint);
    return version;
  }
  const std::string own = fingerprints.to_save(study.setup);
  checkpoint.belongs_to(own, own);
  return own_version;
}

}  // namespace lifesim
