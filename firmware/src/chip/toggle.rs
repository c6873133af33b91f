//! Mends embassy-rp 0.10's handling of a halted USB endpoint.
//!
//! Packets alternate between DATA0 and DATA1, and one that is out of step is dropped as a repeat.
//! A host that clears an endpoint's halt starts again from DATA0 (USB 2.0, section 9.4.5), and it
//! may do so at any time. embassy-rp carries on where it was, which can cost a key or a packet.

use embassy_rp::pac::USB_DPRAM;
use embassy_usb::driver::{
    Bus, Driver, EndpointAddress, EndpointAllocError, EndpointType, Event, Unsupported,
};

/// The chip's driver, or its bus. All but `endpoint_set_stalled` is passed straight on.
pub struct ResetsToggles<T>(pub T);

fn reset_toggle(endpoint: EndpointAddress) {
    let buffer = if endpoint.is_in() {
        USB_DPRAM.ep_in_buffer_control(endpoint.index())
    } else {
        USB_DPRAM.ep_out_buffer_control(endpoint.index())
    };
    // A buffer that the controller holds is the next packet. Otherwise the driver flips it first.
    buffer.modify(|control| control.set_pid(0, !control.available(0)));
}

impl<B: Bus> Bus for ResetsToggles<B> {
    fn endpoint_set_stalled(&mut self, endpoint: EndpointAddress, stalled: bool) {
        // Endpoint 0 starts afresh with every request.
        if !stalled && endpoint.index() != 0 {
            reset_toggle(endpoint);
        }
        self.0.endpoint_set_stalled(endpoint, stalled);
    }

    fn endpoint_is_stalled(&mut self, endpoint: EndpointAddress) -> bool {
        self.0.endpoint_is_stalled(endpoint)
    }

    fn endpoint_set_enabled(&mut self, endpoint: EndpointAddress, enabled: bool) {
        self.0.endpoint_set_enabled(endpoint, enabled);
    }

    async fn enable(&mut self) {
        self.0.enable().await;
    }

    async fn disable(&mut self) {
        self.0.disable().await;
    }

    async fn poll(&mut self) -> Event {
        self.0.poll().await
    }

    async fn remote_wakeup(&mut self) -> Result<(), Unsupported> {
        self.0.remote_wakeup().await
    }
}

impl<'a, D: Driver<'a>> Driver<'a> for ResetsToggles<D> {
    type EndpointOut = D::EndpointOut;
    type EndpointIn = D::EndpointIn;
    type ControlPipe = D::ControlPipe;
    type Bus = ResetsToggles<D::Bus>;

    fn alloc_endpoint_out(
        &mut self,
        kind: EndpointType,
        address: Option<EndpointAddress>,
        packet_bytes: u16,
        interval: u8,
    ) -> Result<D::EndpointOut, EndpointAllocError> {
        self.0.alloc_endpoint_out(kind, address, packet_bytes, interval)
    }

    fn alloc_endpoint_in(
        &mut self,
        kind: EndpointType,
        address: Option<EndpointAddress>,
        packet_bytes: u16,
        interval: u8,
    ) -> Result<D::EndpointIn, EndpointAllocError> {
        self.0.alloc_endpoint_in(kind, address, packet_bytes, interval)
    }

    fn start(self, control_packet_bytes: u16) -> (Self::Bus, D::ControlPipe) {
        let (bus, pipe) = self.0.start(control_packet_bytes);
        (ResetsToggles(bus), pipe)
    }
}
