    let columns = puzzle.columns;
    let mut paths = vec![vec![puzzle.start.clone()]];
    let mut at = 0;
    loop {
        let path = paths.get(at)?.clone();
        let board = path.last()?;
        if *board == puzzle.goal {
            return Some(path);
        }
        let blank = board.iter().position(|&tile| tile == 0)?;
        for cell in 0..puzzle.rows * columns {
            let down = (cell / columns).abs_diff(blank / columns);
            let across = (cell % columns).abs_diff(blank % columns);
            let mut next = board.clone();
            next.swap(blank, cell);
            if down + across == 1 && paths.iter().all(|seen| seen.last() != Some(&next)) {
                paths.push([path.clone(), vec![next]].concat());
            }
        }
        at += 1;
    }
