fn main() {
    chefdash_web::start();
    chefdash_web::editor::mount();
}
