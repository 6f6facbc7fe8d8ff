# Signs users in and out.
class SessionsController < ApplicationController
  skip_before_action :require_user, only: %i[new create]

  def new
  end

  def create
    user = User.authenticate_by(username: params[:username].to_s, password: params[:password].to_s)
    if user
      reset_session
      session[:user_id] = user.id
      redirect_to latest_path
    else
      flash.now[:alert] = "Wrong username or password."
      render :new, status: 422
    end
  end

  def destroy
    reset_session
    redirect_to login_path, status: :see_other
  end
end
