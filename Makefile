SOLVER := target/release/solver

.PHONY: run build test bench pictures install

# Build, and compare BFS with DFS on a sample.
run: build
	$(SOLVER) puzzle8 --bfs --dfs puzzles/eight.txt

build:
	cargo build --release --locked

test:
	cargo test --locked

# Time the product on inputs that it generates. For a corpus or a peer, see docs/performance.md.
bench:
	cargo bench --locked --bench commands

# Redraw the pictures in the docs.
pictures: build
	$(SOLVER) generate maze --size 30x20 --seed 7 | $(SOLVER) maze --bfs --dfs --picture docs/pictures/bfs-dfs.svg > /dev/null

install:
	cargo install --locked --path .
