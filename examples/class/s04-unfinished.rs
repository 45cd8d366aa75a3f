// It does not compile.
fn main() {
    let start = read_board();
    println!("initial\n{start}");
}
