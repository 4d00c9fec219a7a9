fn main() {
    chefdash_web::start();
    chefdash_web::shell::mount();
}
