// Runs a solution's function on each case.
#include <bits/stdc++.h>
#include <pthread.h>
using namespace std;

// This comes before the solution, whose macros could change its meaning.
namespace dungeon_harness {
using Grid = vector<vector<int>>;
using Health = int;
string answer(Grid& grid, Health health);

template <class T> string text(T value) {
    ostringstream out;
    out << boolalpha << setprecision(17) << value;
    return out.str();
}

void say(const string& line) {
    cout.flush();
    printf("\n@@dungeon %s\n", line.c_str());
    fflush(stdout);
}

void* serve(void*) {
    say("ready");
    for (int rows, cols, health; scanf("%d %d %d", &rows, &cols, &health) == 3;) {
        Grid grid(rows, vector<int>(cols));
        for (auto& row : grid)
            for (int& cell : row) scanf("%d", &cell);
        say(answer(grid, health));
    }
    return nullptr;
}
}  // namespace dungeon_harness

int main() {
    // What it prints before a crash must not be lost in a buffer.
    if (getenv("DUNGEON_VERBOSE")) setvbuf(stdout, nullptr, _IONBF, 0), cout << unitbuf;
    pthread_attr_t deep;
    pthread_attr_init(&deep);
    pthread_attr_setstacksize(&deep, 256 << 20);
    pthread_t thread;
    return pthread_create(&thread, &deep, dungeon_harness::serve, nullptr) || pthread_join(thread, nullptr);
}

#define main solutions_own_main
#include "dungeon_solution.cpp"

std::string dungeon_harness::answer(Grid& grid, Health health) { return text(THE_CALL); }
