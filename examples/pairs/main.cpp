// A game for the terminal on Redline's rules: pairs LEVEL OUT.replay.jsonl
// Type a move such as "link 0,0 2,0". An empty line plays one for you, and the end of input plays the rest.

#include <redline/redline.h>

#include <iostream>

namespace {

void show(const redline::Game& game) {
  for (const std::string& row : redline::toRows(*game.level().game, game.view(), true))
    std::cout << row << '\n';
  std::cout << "score " << game.score() << ", " << redline::nameOf(game.status()) << "\n\n";
}

void playLine(redline::Session& session, const std::string& line, redline::Random& random) {
  try {
    const redline::Move move = line.empty() ? *session.game().randomMove(random) : redline::parseMove(line);
    if (!session.play(move)) std::cout << session.game().explain(move).reason << '\n';
  } catch (const redline::InputError& error) {
    std::cout << error.what() << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: pairs LEVEL OUT.replay.jsonl\n";
    return 2;
  }
  try {
    const redline::Level level = redline::firstLevel(redline::openFile(argv[1]).contents);
    const std::uint64_t seed = level.seed.value_or(redline::freshSeed());
    redline::Session session(level, seed);
    redline::Random random = redline::Random::forBot(seed);
    constexpr std::size_t mostSteps = 1000;  // some levels never end
    while (session.game().anyMove() && session.recording().steps.size() < mostSteps) {
      show(session.game());
      std::string line;
      std::getline(std::cin, line);
      playLine(session, line, random);
    }
    show(session.game());
    redline::writeFile(argv[2], redline::formatRecording(session.recording()));
  } catch (const redline::InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
