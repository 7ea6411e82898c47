//! Quit in the menu or the Dock, and logging out. Each sends `terminate:`, which would end the process at once.

use std::sync::mpsc::Sender;

use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{NSApplication, NSApplicationDelegate, NSApplicationTerminateReply};

use crate::app::Asking;
use crate::window::Signal;

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one does not implement `Drop`.
    #[unsafe(super = NSObject)]
    #[thread_kind = MainThreadOnly]
    #[ivars = Sender<Signal>]
    struct QuitDelegate;

    // SAFETY: the protocol asks nothing.
    unsafe impl NSObjectProtocol for QuitDelegate {}

    // SAFETY: the method has the signature that the protocol gives it.
    unsafe impl NSApplicationDelegate for QuitDelegate {
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            // If the loop has gone, the process is ending already.
            self.ivars().send(Signal::Quit(Asking::Possible)).ok();
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

/// Refuses each `terminate:` and tells the window's loop, which writes its recovery files and then ends by itself.
pub(super) fn pass_on_quit(signals: Sender<Signal>) {
    let Some(main) = MainThreadMarker::new() else { return };
    let allocated = QuitDelegate::alloc(main).set_ivars(signals);
    // SAFETY: this is the signature of NSObject's `init`.
    let delegate: Retained<QuitDelegate> = unsafe { msg_send![super(allocated), init] };
    NSApplication::sharedApplication(main).setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
    // An application does not keep its delegate alive.
    std::mem::forget(delegate);
}
