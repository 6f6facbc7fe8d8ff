# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Har
      # Tells the requests with which a recording signs in and out from those that are its work.
      class Session
        # A password alone proves nothing: a new user's is sent in the same way.
        SIGN_IN = %r{
          (?<![a-z])(?:(?:log|sign)[_-]?(?:in|on)|sessions?|auth|authenticate|tokens?)(?:/new|/create|\.\w+)?/?\z
        }xi #: Regexp
        # An order or a timesheet may be signed off, too.
        SIGN_OUT = %r{(?:(?<![a-z])(?:log[_-]?(?:out|off)|sign[_-]?out)|\A/sign[_-]?off)(?:\.\w+)?/?\z}i #: Regexp
        OWN_SESSION = %r{/sessions?(?:\.\w+)?\z} #: Regexp

        # The first sign-in, with the page of its form and the redirects that led there.
        attr_reader :sign_in #: Array[Request]
        # Signing out, and signing in again. Either would end or replace the session of a simulated user.
        attr_reader :dropped #: Array[Request]
        attr_reader :work #: Array[Request]

        # @rbs @requests: Array[Request]

        #: (Array[Request]) -> void
        def initialize(requests)
          @requests = requests
          sign_ins = requests.each_index.select { |index| signs_in?(index) }.map { |index| leading_up_to(index) }
          @sign_in = sign_ins.first.to_a
          @dropped = (sign_ins.drop(1).flatten | requests.select { |request| signs_out?(request) }) - sign_in
          @work = requests - sign_in - dropped
        end

        private

        #: (Integer) -> bool
        def signs_in?(index)
          request = @requests.fetch(index)
          return false unless request.write? && request.password?

          [request, form_before(index)].compact.any? { |step| step.path.match?(SIGN_IN) }
        end

        #: (Request) -> bool
        def signs_out?(request)
          request.path.match?(SIGN_OUT) || (request.deletes? && request.path.match?(OWN_SESSION))
        end

        #: (Integer) -> Request?
        def form_before(index)
          previous = @requests.take(index).last
          previous if previous&.page? && !previous.write? && !previous.redirect?
        end

        # The page has the form's token, and the app remembers from a redirect where to return to.
        #: (Integer) -> Array[Request]
        def leading_up_to(index)
          form = form_before(index)
          return [@requests.fetch(index)] unless form

          earlier = @requests.take(index - 1).reverse
          redirects = earlier.take_while { |request| request.redirect? && !request.write? && !signs_out?(request) }
          [*redirects.reverse, form, @requests.fetch(index)]
        end
      end
    end
  end
end
