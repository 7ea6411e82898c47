//! Asks the keyboard layout what a key types after a dead key. AppKit does that only for its own text views.

use std::ffi::c_void;

use objc2_app_kit::{NSEvent, NSEventModifierFlags};

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, property: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        capacity: usize,
        length: *mut usize,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

/// What the key types after the dead key that `accent` stands for. A dead key changes `accent`.
pub(super) fn compose(key: &NSEvent, accent: &mut u32) -> Option<String> {
    // SAFETY: events come on the main thread, which these calls need. The layout's data belongs to the source, which
    // is released only after its use.
    unsafe {
        let source = TISCopyCurrentKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let typed = if data.is_null() { None } else { translate(CFDataGetBytePtr(data), key, accent) };
        CFRelease(source);
        typed
    }
}

/// # Safety
/// `layout` must point to a keyboard layout's data.
unsafe fn translate(layout: *const u8, key: &NSEvent, accent: &mut u32) -> Option<String> {
    const KEY_DOWN: u16 = 0;
    const NO_ERROR: i32 = 0;
    let mut text = [0; 16];
    let mut length = 0;
    // SAFETY: the caller's promise, and the buffer is as long as it is said to be.
    let status = unsafe {
        UCKeyTranslate(
            layout,
            key.keyCode(),
            KEY_DOWN,
            carbon_modifiers(key.modifierFlags()),
            LMGetKbdType().into(),
            0,
            accent,
            text.len(),
            &mut length,
            text.as_mut_ptr(),
        )
    };
    text.get(..length).filter(|_| status == NO_ERROR).map(String::from_utf16_lossy)
}

/// Carbon's `shiftKey`, `alphaLock` and `optionKey`, moved right by eight bits as `UCKeyTranslate` takes them.
fn carbon_modifiers(held: NSEventModifierFlags) -> u32 {
    use NSEventModifierFlags as Flags;
    let bits = [(Flags::Shift, 2), (Flags::CapsLock, 4), (Flags::Option, 8)];
    bits.into_iter().filter(|&(flag, _)| held.contains(flag)).map(|(_, bit)| bit).sum()
}
