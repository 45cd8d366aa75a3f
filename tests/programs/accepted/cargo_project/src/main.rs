fn main() {
    println!("no answer");
}
