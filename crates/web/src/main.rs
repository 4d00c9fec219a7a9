fn main() {
    chefdash_web::start();
}
